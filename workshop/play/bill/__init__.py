"""One repair bill for several wearers: what is on it, choosing the work, and paying."""

from workshop.play.bill.bills import Bill, Estimate, Work
from workshop.play.bill.paying import buy_new, pay, repair_pieces

__all__ = ["Bill", "Estimate", "Work", "buy_new", "pay", "repair_pieces"]
