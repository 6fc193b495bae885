"""Ways of writing spins down. Each takes the pockets, oldest first, and returns a file's text."""

import json
from datetime import datetime, timedelta
from random import Random

from wagerlab.roulette.layout import colour, layout_of

START = datetime(2026, 3, 4, 23, 50)


def spin(count, seed=0, wheel="american"):
    return Random(seed).choices(layout_of(wheel).pockets, k=count)


def each(form, head="", foot="", backwards=False):
    """Return a layout with a line a spin."""

    def write(pockets):
        others = Random(len(pockets))
        lines = [
            form.format(
                p=p, i=i, i0=i - 1, c=colour(p), C=colour(p)[0].upper(), t=START + timedelta(seconds=70 * i),
                epoch=1772660000 + 45 * i, day=START + timedelta(days=i // 4), other=others.randint(1, 36),
                flag=others.randint(0, 1), money=others.randint(100, 900), dozen=(int(p) + 11) // 12,
                pad=p if p in ("0", "00") else p.zfill(2), drift=20 + i % 3,
            )
            for i, p in enumerate(pockets, 1)
        ]  # fmt: skip
        return head + "\n".join(lines[::-1] if backwards else lines) + "\n" + foot

    return write


def rows(widths, between, before="", head="", foot="", after=""):
    """Return a layout with several spins a line."""

    def write(pockets):
        lines, at = [], 0
        while at < len(pockets):
            width = widths[len(lines) % len(widths)]
            label = before.format(n=len(lines) + 1, at=at + 1, day=START + timedelta(days=len(lines)))
            lines.append(label + between.join(pockets[at : at + width]) + after)
            at += width
        return head + "\n".join(lines) + "\n" + foot

    return write


def card(between, head="", foot="", numbered=False):
    """Return a casino's layout: black, zero and red, each in its own column."""

    def write(pockets):
        lines = []
        for i, p in enumerate(pockets, 1):
            cells = [p if colour(p) == c else "" for c in ("black", "green", "red")]
            lines.append(between.join([str(i)] * numbered + cells))
            if i % 17 == 0:
                lines.append(between + "--")
        return head + "\n".join(lines) + "\n" + foot

    return write


def interrupted(layout, words):
    """Return a layout with more lines in the middle."""

    def write(pockets):
        lines = layout(pockets).splitlines()
        return "\n".join([*lines[: len(lines) // 2], words, *lines[len(lines) // 2 :]])

    return write


def value(pocket):
    return pocket if pocket == "00" else int(pocket)


def records(pockets):
    lucky = Random(1)
    return [
        {
            "id": f"a{i}f",
            "at": (START + timedelta(minutes=i)).isoformat(),
            "table": {"number": 3},
            "result": {"number": value(p), "luckyNumbersList": [{"number": lucky.randint(0, 36)}] * 2},
        }
        for i, p in enumerate(pockets)
    ]


LAYOUTS = {
    "one a line": each("{p}"),
    "under a header": each("{p}", "Zahl\n"),
    "under a title": each("{p}", "500 spins from table 3, 4 March 2026\n\n"),
    "under a comment": each("{p}", "# table 12, 3, 5, 7\n"),
    "under details": each("{p}", "Casino: Baden\nTable: 3\nTisch 4\nSpins: 30\n"),
    "quoted": each('"{p}",'),
    "leading zeros": each("{pad}"),
    "floats": lambda pockets: "\n".join(p if p == "00" else f"{p}.0" for p in pockets),
    "bullets": each("- {p}"),
    "closing total": each("{p}", foot="Total: 30\n"),
    "closing count": each("{p}", foot="30 spins\n"),
    "closing colours": each("{p}", foot="\nRed 14\nBlack 15\nGreen 1\n"),
    "closing colours, number first": each("{p}", foot="\n14 red, 15 black, 1 green\n"),
    "closing colours, a line each": each("{p}", foot="\n14 red\n15 black\n1 green\n"),
    "closing hot numbers": each("{p}", foot="Hot numbers: 3, 17, 22, 9\n"),
    "closing tally": each("{p}", foot="Statistik\n0 3\n1 2\n2 0\n"),
    "dealer mark": interrupted(each("{p}"), "--- dealer 2 ---"),
    "dealer line": interrupted(each("{p}"), "Dealer change 21:30"),
    "next table": interrupted(each("{p}"), "\nTable 7\n"),
    "next day": interrupted(each("{p}"), "Statistik\nRouge: 12\nNoir: 9\n\nDatum: 05.03.2026"),
    "numbered with a dot": each("{i}. {p}"),
    "numbered with a bracket": each("{i}) {p}"),
    "numbered with a colon": each("{i}: {p}"),
    "numbered with a tight colon": each("{i}:{p}"),
    "numbered with a space": each("{i:>4} {p:>3}"),
    "numbered with a dash": each("{i} - {p}"),
    "numbered with a hash": each("#{i} {p}"),
    "numbered from 0": each("{i0}\t{p}"),
    "numbered in words": each("Spin {i}: {p} ({c})"),
    "numbered in words, no colon": each("Spin {i} {p} {c}"),
    "sentence": each("The ball landed on {p}"),
    "log": each("[{t:%H:%M:%S}] round={i} result={p} bet={other}"),
    "log with colons": each("Round: {i}, Number: {p}, Balance: {money}"),
    "log, newest first": each("{t:%Y-%m-%d %H:%M:%S} INFO Result: {p}", backwards=True),
    "colour after": each("{p} {c}"),
    "colour before": each("{c} {p}", foot="Red: 14\nBlack: 15\n"),
    "colour letter after": each("{p}{C}"),
    "colour letter, dash": each("{C}-{p}"),
    "colours in a row": lambda pockets: ", ".join(f"{p} {colour(p)}" for p in pockets),
    "time and number": each("{t:%H:%M} {p}"),
    "time and number, newest first": each("{t:%H:%M}  {p}", backwards=True),
    "one line": rows([10**9], ", "),
    "dashes": rows([12, 7], "-"),
    "spaced dashes": rows([12, 7], " - "),
    "slashes": rows([12, 7], "/"),
    "dots": rows([12, 7], "."),
    "ragged": rows([7, 3, 12, 1, 9], ","),
    "ragged with tabs": rows([7, 3, 12, 1, 9], "\t"),
    "ragged and padded": rows([7, 3, 12, 1, 9], ";", after=";;;"),
    "ragged under a header": rows([7, 3, 12], ",", head="Friday, Baden\n"),
    "ten a line": rows([10], " "),
    "ten a line with commas": rows([10], ",", head="spins\n"),
    "ten a line, numbered": rows([10], " ", "{at} "),
    "ten a line, numbered cells": rows([10], ",", "{n},"),
    "ragged, numbered": rows([7, 3, 12], " ", "{n}. "),
    "ragged, labelled": rows([7, 3, 12], ", ", "Session {n}: "),
    "even, labelled": rows([6], ", ", "Day {n}: "),
    "ragged, dated": rows([7, 3, 12], ",", "{day:%d.%m.%Y},"),
    "lists in cells": rows([7, 3, 12], " ", "{day:%Y-%m-%d},", head="date,numbers\n"),
    "python list": lambda pockets: str(pockets),
    "assignment": lambda pockets: f"spins = {pockets}",
    "card": card("\t", "N\tZ\tR\n", "Rouge: 28\nNoir: 16\n"),
    "card without a header": card(";"),
    "card with sums": card(";", "Noir;Zéro;Rouge\n", "16;1;13\n"),
    "numbered card": card(",", "Coup,Noir,Zero,Rouge\n", numbered=True),
    "card in spaces": card("    ", "N   Z   R\n"),
    "csv": each("{i},{p},{c}", "spin,number,colour\n", "Total,30,\n"),
    "csv with colour totals": each("{i},{p}", "spin,number\n", "Red,14\nBlack,15\n"),
    "csv with a bare total": each("{i},{p},{money}", "spin,number,balance\n", ",30,\n"),
    "csv, spins first": each("{p},{c},{i}", "result,colour,round\n", "30,total,\n"),
    "csv without a header": each("{i},{p},{c},{flag},{dozen},{money}"),
    "csv of flags": each("{i},{flag},{p},{dozen},{flag},{flag},{drift}"),
    "csv with unknown names": each("{i};{p};{flag};{money}", "a;b;c;d\n"),
    "csv with lucky numbers": each("{other},{p}", "Lucky Number,Number\n"),
    "csv with a bet": each("{other},{p},{flag}", "number,winning_number,result\n"),
    "csv with a counter named number": each("{i},{p}", "Number,Spin\n"),
    "csv with details": each("{i},{p}", "Table,3\nExported by,Ann\n\nspin,result\n"),
    "csv with its header again": interrupted(each("{i},{p}", "spin,result\n"), "spin,result"),
    "csv with a dealer": interrupted(each("{i},{p},{c}", "spin,result,colour\n"), "Dealer 2,,"),
    "csv with colours in the cell": each("{i},{c} {p}", "spin,result\n"),
    "csv from pandas": each("{i0},{p}", ",0\n"),
    "csv with an index": each("{i0},{p}", ",spin\n"),
    "csv with text for Excel": each('{i},="{p}"', "n,numero\n"),
    "german": each("{t:%d.%m.%Y};{t:%H:%M};{p};2,50", "Datum;Uhrzeit;Gewinnzahl;Einsatz\n", backwards=True),
    "french": each("{i};{other};{p}", "Coup;Mise;Numéro\n"),
    "american dates": each("{t:%m/%d/%Y %I:%M %p},{p}", "time,outcome\n", backwards=True),
    "month names": each('"{t:%b %d, %Y %H:%M}",{p}', "time,outcome\n", backwards=True),
    "dates only": each("{day:%d/%m/%y},{p}", "date,outcome\n", backwards=True),
    "epoch": each("{epoch}000,{p}", "timestamp,value\n", backwards=True),
    "times without a header": each("{t:%Y-%m-%dT%H:%M:%SZ},Table 2,{p}", backwards=True),
    "markdown": each("| {i} | {p} | {c} |", "| # | Number | Colour |\n|---|---|---|\n"),
    "aligned": each("{i:<6}{other:<14}{p}", "Spin  Lucky number  Winning number\n"),
    "spaces": each("{i} {other} {p}", "spin bet result\n"),
    "on its side": lambda pockets: (
        f"Spin,{','.join(map(str, range(1, len(pockets) + 1)))}\nResult,{','.join(pockets)}\n"
    ),
    "json list": lambda pockets: json.dumps(list(map(value, pockets)), indent=1),
    "json wrapped": lambda pockets: json.dumps({"table": 3, "number": 7, "data": list(map(value, pockets))}),
    "json columns": lambda pockets: json.dumps({"round": list(range(len(pockets))), "n": pockets}),
    "json by index": lambda pockets: json.dumps({"result": dict(enumerate(pockets))}),
    "json by time": lambda pockets: json.dumps({r["at"]: r["result"] for r in records(pockets)[::-1]}),
    "json rows": lambda pockets: json.dumps(
        [[r["at"], r["result"]["number"]] for r in records(pockets)[::-1]]
    ),
    "json split": lambda pockets: json.dumps(
        {"columns": ["lucky", "number"], "data": list(zip(spin(len(pockets), 99), pockets, strict=True))}
    ),
    "json ragged": lambda pockets: json.dumps([pockets[:7], pockets[7:10], pockets[10:]]),
    "json sessions": lambda pockets: json.dumps(
        [{"table": 12, "spins": pockets[:9]}, {"table": 30, "spins": pockets[9:]}]
    ),
    "json feed": lambda pockets: json.dumps({"page": 1, "data": {"items": records(pockets)[::-1]}}),
    "json lines": lambda pockets: "\n".join(map(json.dumps, records(pockets)[::-1])),
    "json with colours": lambda pockets: json.dumps([{"result": f"{p} {colour(p)}"} for p in pockets]),
    "json in a fence": lambda pockets: f"```json\n{json.dumps(records(pockets))}\n```\n",
    "json in a chat": lambda pockets: (
        f"Table 3:\n```\n{json.dumps(records(pockets), indent=1)}\n```\nGood luck"
    ),
    "json in a script": lambda pockets: f"const spins = {json.dumps(records(pockets))};",
    "json with a list in a string": lambda pockets: json.dumps({"history": ",".join(pockets)}),
    "a list in a fence": each("{p}", "Friday\n```text\n", "```\n"),
    "zeros in words": lambda pockets: ", ".join(
        {"0": "zero", "00": "double zero"}.get(p, p) for p in pockets
    ),
    "a break": interrupted(each("{p}"), "10 minute break"),
    "a remark with a number": lambda pockets: each("{p}")(pockets).replace("\n", " <- won 35\n", 3),
    "multipliers": lambda pockets: each("{p}")(pockets).replace("\n", " x500\n", 3),
    "rows with their length": rows([10], " ", after=" (10 spins)"),
    "rows with their colours": rows([10], " ", after=" R:5 B:4"),
    "a row with a loss": lambda pockets: rows([10], " ")(pockets).replace("\n", " lost 20\n", 1),
    "epoch and number": each("{epoch} {p}", backwards=True),
    "date and dotted time": each("{t:%d/%m/%Y};{t:%H.%M};{p}", "Data;Ora;Numero\n", backwards=True),
    "a tally at the side": lambda pockets: (
        "Number,,Pocket,Hits\n"
        + "".join(
            f"{p},,{i},{pockets.count(str(i))}\n" if i < 37 else f"{p},,,\n" for i, p in enumerate(pockets)
        )
    ),
}
