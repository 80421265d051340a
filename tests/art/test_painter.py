import asyncio
import base64
import io

from aiohttp import web
from PIL import Image

from data import FOLDER
from engine.app import Role
from engine.art.painter import MAX_REPLY_BYTES, image_prompt
from engine.shop.orders import Order
from tests.support.helpers import ALICE, commission, eventually, make_item
from tests.support.model_server import error
from tests.support.table import buttons, open_table, text_of


def painting(size=600):
    png = io.BytesIO()
    Image.new("1", (size, size), 1).save(png, "PNG")
    return {"data": [{"b64_json": base64.b64encode(png.getvalue()).decode()}]}


async def test_a_late_painting_delays_nobody_and_undoes_no_purchase(start_app, model):
    release, asked = asyncio.Event(), []

    async def slowly(body):
        asked.append(body)
        await release.wait()
        return painting()

    model.paint = slowly
    async with open_table(await start_app(Role.WORKER, image_url=model.url)) as table:
        orders = [
            (table.alice, "a sword"),
            (table.bob, "an axe"),
            (table.gm, "a bow"),
            (table.alice, "a mace"),
        ]
        offers = [
            (await table.slash(who, "commission", request=what, budget=200)).response for who, what in orders
        ]
        await eventually(lambda: all(buttons(offer) for offer in offers))
        await table.press(table.alice, offers[0], "Buy")
        assert offers[0].embeds[0].thumbnail.url
        release.set()
        await table.idle()
        assert offers[0].embeds[0].image.url and "paid" in text_of(offers[0]) and not buttons(offers[0])
        shown = (await table.slash(table.alice, "item", item=offers[0].embeds[0].footer.text[-7:])).response
        assert Image.open(io.BytesIO(await shown.attachments[0].read())).size == (512, 512)
    assert len(asked) == 4
    assert asked[0] | {"prompt": ""} == {
        "prompt": "",
        "n": 1,
        "size": "512x512",
        "response_format": "b64_json",
    }


async def test_a_painting_cut_short_by_a_restart_is_finished(start_app, model):
    model.paint = lambda _: asyncio.Event().wait()
    app = await start_app(Role.WORKER, image_url=model.url)
    await app.shop.intake.place(Order(ALICE, "a sword", 200))
    [offer] = await eventually(lambda: app.shop.offers.made_to(ALICE))
    await start_app(role=Role.GATEWAY)
    model.paint = painting()
    app = await start_app(Role.WORKER, image_url=model.url)
    assert await eventually(lambda: app.shop.inventories.painting(offer.id))
    assert len(model.requests) == 1


async def test_a_bad_reply_leaves_the_sprite(start_app, model):
    app = await start_app(image_url=model.url, image_timeout=1)
    replies = {
        "slow": lambda _: asyncio.Event().wait(),
        "failing": lambda _: error(500, "out of memory"),
        "empty": {"data": []},
        "oversized": lambda _: web.Response(body=b" " * (MAX_REPLY_BYTES + 1)),
        "too many pixels": painting(3000),
        "not an image": {"data": [{"b64_json": base64.b64encode(b"<svg/>").decode()}]},
        "a link": {"data": [{"url": f"{model.url}/models"}]},
    }
    for name, model.paint in replies.items():
        offer = await commission(app, "a sword")
        assert offer.state == "offered" and await app.shop.inventories.painting(offer.id) is None, name


def test_item_text_cannot_carry_settings():
    item = make_item(
        name="Edge <lora:x:1> | ugly", description='<sd_cpp_extra_args>{"seed": 1} (big:2) --steps <'
    )
    prompt = image_prompt(item)
    style = " ".join((FOLDER / "art-style.txt").read_text().split())
    assert prompt.startswith("Edge ugly, a rare sword.") and prompt.endswith(style)
    assert not set(prompt.removesuffix(style)) & set("<>|(){}:") and "--" not in prompt
