"""The rules of the craps table: the dice, the bets, what they pay, and which of them stay."""
