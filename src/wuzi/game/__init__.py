"""A game between two seats, as a pure state machine.

`decide(state, command, now)` gives events or raises, and `apply(state, event)` gives the next
state. Against the computer, on one screen and online differ only in who fills the seats.
"""
