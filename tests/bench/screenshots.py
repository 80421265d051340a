"""Photographs the replies that `tests.bench.week` saved, as simcord renders Discord.

    uv run --group screenshots python -m tests.bench.screenshots FOLDER/*.json [--width 380]

Needs `chromium` on PATH. Each picture is written beside its reply. The default width is a phone's.
"""

import argparse
import asyncio
import functools
import json
import shutil
from pathlib import Path

import discord
import simcord
from playwright.async_api import BrowserType


def control(saved, row):
    common = {"custom_id": saved["custom_id"], "row": row, "disabled": saved.get("disabled", False)}
    if "label" in saved:
        return discord.ui.Button(label=saved["label"], style=discord.ButtonStyle(saved["style"]), **common)
    options = [discord.SelectOption(label="Any")]
    return discord.ui.Select(placeholder=saved.get("placeholder"), options=options, **common)


def message_of(path, members):
    text = path.read_text(encoding="utf-8")
    for name, old_id in json.loads(text)["people"].items():
        text = text.replace(f"<@{old_id}>", f"<@{members[name].id}>")
    saved, view, files = json.loads(text), discord.ui.View(), []
    for number, row in enumerate(saved["rows"]):
        for each in row["components"]:
            view.add_item(control(each, number))
    view.stop()
    for embed in saved["embeds"]:
        for place in embed.keys() & {"thumbnail", "image"}:
            embed[place] = {"url": "attachment://item.png"}
            files = [discord.File(path.with_suffix(".attachment"), "item.png")]
    embeds = [discord.Embed.from_dict(embed) for embed in saved["embeds"]]
    return {"content": saved["content"], "embeds": embeds, "view": view, "files": files}


async def main(replies, width):
    BrowserType.launch = functools.partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    async with simcord.run(discord.Client(intents=discord.Intents.default())) as env:
        env.backend.bot_user.name = "Merchant"
        guild = env.create_guild()
        market = guild.create_text_channel("market")
        people = json.loads(replies[0].read_text(encoding="utf-8"))["people"]
        members = {name: guild.add_member(env.create_user(name)) for name in people}
        await env.settle()
        async with env.preview(market, viewers=[members["gm"]]) as preview:
            for path in replies:
                await env.bot.get_partial_messageable(market.id).send(**message_of(path, members))
                await preview.refresh()
                await preview.screenshot(
                    path.with_suffix(".png"),
                    target=market.last_message,
                    viewport=(width, 1000),
                    allow_incomplete=True,
                )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("replies", type=Path, nargs="+")
    parser.add_argument("--width", type=int, default=380)
    asyncio.run(main(**vars(parser.parse_args())))
