"""The words that files of spins use, in the main European languages, without accents or capitals."""

import re
import unicodedata
from functools import lru_cache


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


COLOURS = _set(
    "red black green rot schwarz grun gruen rouge noir vert rosso nero verde rojo negro vermelho preto rood "
    "zwart groen czerwone czarne zielone czerwony czarny zielony rod svart sort gron zero cero "
    "красное черное зеро r b g n s v p z"
)
# What may be written beside a number without changing it.
TRAITS = COLOURS | _set(
    "odd even low high pair impair manque passe gerade ungerade pari dispari par impar and et und"
)
SPELLED = {"zero": "0", "cero": "0", "double zero": "00", "triple zero": "000"}
LOOKS_LIKE_ZERO = _set("o oo")
TOTALS = _set(
    "total totals totale totali totales totaux totais totaal totalt subtotal sum summe somme somma suma soma "
    "gesamt insgesamt razem summary statistics statistic stats statistik statistiken statistique "
    "statistiques statistiche estadistica estadisticas estatistica estatisticas statistiek auswertung "
    "zusammenfassung resume resumen resumo riepilogo count counts anzahl average mean avg median min max "
    "durchschnitt mittelwert moyenne media promedio hot cold hottest coldest frequency frequencies "
    "haufigkeit итого"
)
TALLIES = _set(
    "count counts hits frequency freq times occurrences anzahl haufigkeit treffer frequence sorties "
    "frequenza frecuencia frequencia veces vezes aantal"
)
# Words that make the number before them an amount, as in "10 minute break".
UNITS = _set(
    "spins coups wurfe tiradas giros rodadas colpi numbers zahlen numeros numeri min mins minute minutes "
    "minuten minuti minutos hour hours stunden heures ore horas euro euros eur dollars chips units players"
)
DEALERS = _set("dealer croupier crupier croupiere handwechsel wechsel change changement cambio troca")
TABLES = _set("table tisch tavolo mesa tafel stol wheel kessel")
# Words that a number belongs to when it follows them, as in "table 3".
PLACES = TABLES | _set(
    "day tag jour giorno dia dag session sitzung seance "
    "sessione sesion sessao page seite week dealer croupier crupier"
)
# And words that make the number after them an amount, as in "lost 20".
AMOUNTS = _set("won lost up down bet stake balance profit gewonnen verloren einsatz gagne perdu mise")
SPINS = _set(
    "spin spins coup coups wurf wurfe tirada tiradas giro giros rodada rodadas jogada lancio lanci colpo "
    "colpi boule boules draai worp roll rolls throw draw draws value values valor valore valeur wert history "
    "permanenz permanenzen permanence permanenza roulette ruleta roleta"
)
NUMBERS = _set(
    "number numbers num numero numeros numeri nummer nummern zahl zahlen getal numer liczba cislo szam numar "
    "result results resultat resultats resultado resultados risultato risultati resultaat ergebnis "
    "ergebnisse uitslag wynik vysledek tulos outcome outcomes pocket pockets slot extraction estrazione "
    "estratto tirage sorteio sorteado casilla ball landed номер число результат"
)
WINNING = _set(
    "winning winner win gewinnzahl gewinnzahlen gagnant sorti vincente uscito ganador vencedor premiado "
    "winnend winnende drawn actual"
)
DECOYS = TALLIES | _set(
    "index idx id position pos posicion posizione lucky lightning bonus multiplier multipliers bet bets "
    "stake wager wagered chips einsatz satz mise puntata apuesta aposta inzet balance bankroll saldo solde "
    "kontostand profit payout amount net dozen dutzend douzaine column kolonne colonne row street sector "
    "code previous prev predicted prediction guess pick chosen hot cold players winners streak gap distance "
    "speed duration hour minute minutes second seconds month year age seat total"
)
TIMES = _set(
    "time timestamp ts date datetime at when created settled epoch unix zeit uhrzeit zeitstempel datum heure "
    "horodatage ora orario data fecha hora horario tijd czas t"
)
_MONTHS = (
    "jan janv january januar janvier ene enero gen gennaio janeiro januari",
    "feb february februar fev fevr fevrier febrero febbraio fevereiro februari",
    "mar march marz mrz mars marzo marco maart mrt",
    "apr april avr avril abr abril aprile",
    "may mai mayo mag maggio maio mei",
    "jun june juni juin junio giu giugno junho",
    "jul july juli juil juillet julio lug luglio julho",
    "aug august aout ago agosto augustus",
    "sep sept september septembre septiembre set settembre setembro",
    "oct october okt oktober octobre octubre ott ottobre out outubro",
    "nov november novembre noviembre novembro",
    "dec december dez dezember decembre dic diciembre dicembre dezembro",
)
MONTHS = {name: month for month, names in enumerate(_MONTHS, 1) for name in names.split()}
# Words that show a file to be about roulette.
ROULETTE = (SPINS - _set("roll rolls throw draw draws value values valor valore valeur wert history")) | _set(
    "casino cassino kasino kasyno spielbank roulet rulet ruletka рулетка wheel kessel croupier crupier "
    "pocket pockets landed gewinnzahl gewinnzahlen rouge noir"
)
# And words that show it to be about something else.
SUBJECTS = _set(
    "temperature temperatures tmax tmin tavg temperatur temperatura celsius fahrenheit degrees "
    "weather wetter meteo forecast rainfall precipitation snowfall humidity price prices preis prix precio "
    "prezzo preco sales revenue salary discount invoice quantity qty menge quantite cantidad quantita "
    "quantidade inventory product products shopping groceries einkaufsliste recipe ingredients ages edad "
    "idade birthdays weight gewicht poids kg lbs km cm miles mph litres liters calories bmi grade grades "
    "exam quiz student students pupils attendance goals assists rating ratings votes population visitors "
    "customers employees patients chapter lotto lottery loteria bingo keno dice"
)
# Words that mean something else in the name of the numbers' column, though they may stand elsewhere.
OTHER_COLUMNS = _set(
    "temp grad rain snow wind pressure cost costs sold tax stock age alter eta peso height length width "
    "depth size mm marks children pages floor room rooms house phone"
)
# And those that do so unless a word such as "number" stands beside them, as in "final number".
OTHER_MEASURES = (DECOYS - _set("hot cold")) | _set(
    "rounds final peak drawdown score scores points rank level units days hours weeks months years wins "
    "losses percent"
)
REMARKS = _set(
    "comment comments note notes remark remarks kommentar bemerkung notiz remarque nota comentario"
)
# Words that speak of spins, and words that are no surprise in a record of them.
OF_A_LOG = frozenset().union(TRAITS, SPINS, NUMBERS, WINNING, MONTHS, ROULETTE)
USUAL = OF_A_LOG.union(
    *(TOTALS, UNITS, DEALERS, PLACES, AMOUNTS, DECOYS, TIMES),
    _set(
        "monday tuesday wednesday thursday friday saturday sunday mon tue wed thu fri sat sun "
        "night round game games colour color farbe couleur the then came hit miss loss lose info log data "
        "items list col field unnamed val res left right live auto salon american european french "
        "morning evening newest latest recent oldest first last"
    ),
)

# For logs of other games: words that head some results, that name their column, and that name another.
HEADINGS = PLACES | _set(
    "shoe shooter game round hand roll flip bet break pause shuffle casino night "
    "monday tuesday wednesday thursday friday saturday sunday"
)
RESULTS = _set(
    "result results resultat resultado risultato ergebnis outcome outcomes winner winning win won decision "
    "gewinner gagnant ganador vencedor vincitore"
)
OF_ROLLS = _set("roll rolls dice total sum throw")
OF_MULTIPLIERS = _set("crash crashed bust busted multiplier multipliers coefficient point roll rolls")
NOT_RESULTS = _set(
    "bet bets stake wager wagered side pick guess prediction predicted previous prev last balance bankroll "
    "profit payout amount net target cashout cashed auto chance players id nonce shooter"
)
# What else the results of a pay table are called, where it has all those that a key lists.
OTHER_NAMES: dict[tuple[str, str], dict[str, tuple[str, ...]]] = {
    ("banker", "player"): {
        "banker": ("bank", "banco", "banca", "banque", "banquier", "庄", "莊"),
        "player": ("punto", "jugador", "jogador", "joueur", "spieler", "闲", "閒"),
        "tie": ("draw", "egalite", "empate", "和"),
    },
    ("win", "lose"): {
        "win": ("w", "won", "wins"),
        "lose": ("l", "loss", "lost"),
        "push": ("p", "tie", "draw"),
        "blackjack": ("bj", "natural"),
        "dealer blackjack": ("dealer bj",),
        "double lose": ("double loss",),
    },
    ("heads", "tails"): {"heads": ("head",), "tails": ("tail",)},
}


def fold(text: str) -> str:
    """Return text in small letters, without accents or surplus spaces."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(plain.casefold().split())


@lru_cache(maxsize=4096)
def words_of(text: str) -> tuple[str, ...]:
    """Return the folded words of a name such as `winningNumber` or `Número_ganador`."""
    return tuple(re.findall(r"[^\W\d_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text[:300]))))


def name_score(name: str) -> int:
    """Return how surely a column's name means the spins: from 3 down to 0, or -1 for something else."""
    words = set(words_of(name))
    if words & DECOYS:
        return -1
    if words & WINNING and (words & NUMBERS or not words & {"win", "winner"}):
        return 3
    return 2 if words & NUMBERS else 1 if words & SPINS else 0
