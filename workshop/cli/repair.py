"""Print the bill for mending everything that a group has equipped."""

from argparse import ArgumentParser, Namespace

from workshop.base.numbers import show
from workshop.cli.common import add_file_arguments, open_file, print_json, print_table


def add_arguments(parser: ArgumentParser) -> None:
    add_file_arguments(parser, suit=False)
    parser.add_argument("--encounter", metavar="NAME", help="the group to mend; default: the party")


def run(options: Namespace) -> None:
    from workshop.play.bill import Estimate
    from workshop.play.trade import money

    opened = open_file(options)
    campaign = opened.campaign
    group = campaign.party if options.encounter is None else opened.group(options.encounter)
    members = campaign.members(group.id)
    estimate = Estimate(campaign, members)
    bill = estimate.bill(estimate.everything())
    if options.json:
        wearers = {member.name: {"cost": 0, "days": 0} for member in members}
        billed = {part.wearer.name: {"cost": part.quote.cost, "days": part.days} for part in bill.wearers}
        print_json({"cost": bill.cost, "days": bill.days, "wearers": wearers | billed})
        return
    rows = [("", "Points", "Trade", "Price", "Days")]
    for part in bill.wearers:
        rows.append((part.wearer.name, "", "", money(campaign, part.coins), show(part.days)))
        for key, points in part.points.items():
            job, line = part.jobs[key], part.lines[key]
            rows.append((f"  {job.label}", show(points, 1), job.trade, money(campaign, line.cost), show(line.days)))
    if bill.wearers:
        print_table(row if bill.days else row[:-1] for row in rows)
        trades = (
            f"{trade.capitalize()}: {bill.price_text(price.cost, price.days)}" for trade, price in bill.trades.items()
        )
        print("", *trades, f"In all: {bill.price_text(bill.coins, bill.days)}. {bill.explain_days()}".strip(), sep="\n")
    elif not estimate.jobs:
        print(f"{group.name} has nothing to repair.")
    for sentence in estimate.left_out():
        print(sentence)
