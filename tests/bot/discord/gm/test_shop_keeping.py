import json

import pytest

from data import FOLDER
from engine.app import Role
from engine.items.loading import DEFAULT_CATALOG
from tests.support.helpers import check_books
from tests.support.table import buttons, choices, open_table, said, text_of

SCIFI = (FOLDER / "catalogs" / "scifi.toml").read_bytes()


async def test_every_game_master_command_checks_at_run_time(table):
    required = {"amount": 5, "player": table.bob, "item": "aaaaaaa"}
    tree = table.env.bot.tree
    for command in (*tree.get_command("gm").commands, tree.get_command("reload-prototypes")):
        options = {p.name: required[p.name] for p in command.parameters if p.required}
        assert "Only a game master" in said(await table.slash(table.alice, command.qualified_name, **options))


async def test_every_game_master_control_checks_at_run_time(table):
    """Each is pressed by someone who has lost the role since it was shown to them."""
    role = table.guild.create_role("Storytellers")
    teller = table.guild.add_member(table.env.create_user("teller"), roles=[role])
    await table.slash(table.gm, "gm settings", gm_role=role)
    loot = (await table.slash(teller, "gm loot", request="a sword", budget=200)).response
    await table.idle()
    shelf = (await table.slash(teller, "gm shelf")).response
    ware = (await teller.select(shelf, list(choices(shelf).values())[:1])).response
    await table.slash(teller, "gm grant", amount=5, player=table.bob)
    [entry] = await table.shop.purses.history(table.guild.id, limit=1)
    shown = [loot, shelf, ware, (await table.press(teller, loot, "Edit")).response]
    for command, options in (("setup", {}), ("loot", {}), ("undo", {}), ("undo", {"entry": str(entry.id)})):
        shown.append((await table.slash(teller, f"gm {command}", **options)).response)
    forms = [
        (await table.press(teller, message, label), values)
        for message, label, values in ((loot, "Drop", {}), (ware, "Pin", {}), (shown[3], "Numbers", {}))
    ]
    await table.slash(table.gm, "gm settings", clear="gm_role")
    results = [await teller.submit_modal(*form) for form in forms]
    for message in shown:
        results += [await teller.click(message, label=each) for each in buttons(message).keys() - {"Cancel"}]
        results += [await teller.select(message, [value]) for value in list(choices(message).values())[:1]]
    assert len(results) > 15 and all("Only a game master" in said(result) for result in results)


async def test_a_named_role_makes_game_masters_who_cannot_name_others(table):
    role = table.guild.create_role("Storytellers")
    teller = table.guild.add_member(table.env.create_user("teller"), roles=[role])
    await table.slash(table.gm, "gm settings", gm_role=role)
    await table.slash(teller, "gm grant", amount=25, player=table.bob, reason="quest")
    assert await table.gold(table.bob) == 525
    assert "Manage Server" in said(await table.slash(teller, "gm settings", gm_role=table.managers))
    await table.slash(table.gm, "gm settings", clear="gm_role")
    assert "Only a game master" in said(await table.slash(teller, "gm status"))


async def test_gold_for_a_role(table):
    party = table.guild.create_role("Party")
    rich, poor = (
        table.guild.add_member(table.env.create_user(name), roles=[party]) for name in ("rich", "poor")
    )
    await table.slash(poor, "give", player=rich, gold=450)
    await table.slash(table.bob, "purse")
    await table.slash(table.gm, "gm grant", amount=10, role=party)
    await table.slash(table.gm, "gm take", amount=100, role=party)
    assert [await table.gold(member) for member in (rich, poor, table.bob)] == [860, 0, 500]
    assert "has 0" in said(await table.slash(table.gm, "gm take", amount=1, player=poor))
    await check_books(table.shop)


async def test_inspect_refund_revoke_and_read_the_ledger(table):
    first, second = await table.own(table.alice), await table.own(table.alice)
    assert first in said(await table.slash(table.gm, "gm inventory", player=table.alice))
    assert len(await table.gm.autocomplete(table.market, "gm revoke", "item", "", player=table.alice)) == 2
    assert not await table.bob.autocomplete(table.market, "gm revoke", "item", "", player=table.alice)
    exported = await table.slash(table.gm, "gm export", format="foundry")
    assert len(json.loads(await (exported.response or exported.followups[0]).attachments[0].read())) == 2
    which = (
        await table.slash(table.gm, "gm revoke", player=table.alice, item="rainsong", refund=True)
    ).response
    await table.gm.select(which, [first])
    assert "Refunded" in text_of(which)
    [label] = await table.gm.autocomplete(table.market, "gm revoke", "item", "", player=table.alice)
    assert label["value"] == second
    await table.slash(table.gm, "gm revoke", player=table.alice, item=label["name"])
    assert await table.gold(table.alice) == 300
    ledger = said(await table.slash(table.gm, "gm ledger", player=table.alice))
    assert (
        "`+200` refunded: Rainsong" in ledger and f"master <@{table.gm.id}>" in ledger and "revoked" in ledger
    )
    status = said(await table.slash(table.gm, "gm status"))
    assert "**0** waiting" in status and "Worker 1" in status and "Work: median" in status


async def test_the_ledger_turns_its_pages(table):
    for amount in range(1, 10):
        await table.shop.purses.adjust(table.player(table.gm), [str(table.bob.id)], amount)
    page = (await table.slash(table.gm, "gm ledger", player=table.bob)).response
    assert "`+2`" in text_of(page) and "`+1`" not in text_of(page)
    await table.press(table.gm, page, "Older")
    assert "`+1`" in text_of(page) and list(buttons(page)) == ["Newer"]


async def test_settings_reach_the_shop_and_the_model(table, model):
    shown = await table.slash(
        table.gm,
        "gm settings",
        starting_gold=900,
        max_rarity="uncommon",
        daily_limit=1,
        merchant_name="Zed",
        persona="A shy robot.",
        buy_at_once=True,
    )
    assert "Highest rarity: **uncommon" in said(shown)
    receipt = await table.offer(table.alice, budget=800)
    assert "Uncommon sword" in text_of(receipt) and "Zed" in text_of(receipt) and not buttons(receipt)
    await table.slash(table.alice, "talk", message="good evening")
    await table.idle()
    assert "A shy robot." in model.requests[-1]["messages"][0]["content"]
    assert 900 - 192 < await table.gold(table.alice) < 900 - 185
    assert "1 a day" in said(await table.slash(table.alice, "commission", request="a sword", budget=200))
    assert "Choose from" in said(await table.slash(table.gm, "gm settings", max_rarity="shiny"))


async def test_with_purses_off_what_is_owed_is_listed_and_marked_paid(table):
    await table.slash(table.gm, "gm settings", purses=False)
    offer = await table.offer(table.alice, budget=720)
    await table.press(table.alice, offer, "Buy")
    assert "owes **720 gold**" in text_of(offer)
    assert "no purses" in said(await table.slash(table.alice, "give", player=table.bob, gold=5))
    first, second = [(await table.slash(table.gm, "gm owed")).response for _ in range(2)]
    assert "owes 720 gold" in text_of(first)
    await table.gm.select(first, [choices(first)["alice"]])
    assert "Marked as paid" in text_of(first) and not choices(first)
    assert "Nothing is owed" in said(await table.gm.select(second, [choices(second)["alice"]]))
    assert await table.gold(table.alice) == 500


async def test_a_discount_an_allowance_and_haggling_are_one_setting_each(table):
    shown = said(
        await table.slash(table.gm, "gm settings", price_percent=80, daily_gold=25, haggle_percent=15)
    )
    assert "20% discount" in shown and "allowance: **25 gold" in shown and "up to 15% off" in shown
    await table.own(table.alice, budget=160)
    assert (await table.shop.inventories.everything(table.guild.id))[0].item.price == 200
    assert await table.gold(table.alice) == 340


async def test_a_preset_is_one_command_and_hands_back_a_catalog_of_their_own(table):
    own = SCIFI + b"# mine"
    await table.slash(table.gm, "reload-prototypes", file=("space.toml", own))
    changed = await table.slash(table.gm, "gm catalog", preset="dnd5e")
    assert await changed.response.attachments[0].read() == own
    assert await table.shop.servers.preset(table.guild.id) == "dnd5e"
    await table.slash(table.gm, "gm loot", kind="rapier")
    await table.idle()
    [loot] = await table.shop.loot.stash(table.guild.id)
    await table.shop.loot.give(table.player(table.gm), loot.id, str(table.bob.id))
    attacks = await table.slash(table.gm, "gm export", format="avrae-attacks")
    assert "1d8" in json.dumps(json.loads(await attacks.response.attachments[0].read()))
    zipped = await table.slash(table.gm, "gm export", format="foundry-zip")
    assert (await zipped.response.attachments[0].read()).startswith(b"PK")


async def test_a_catalog_for_one_server(table):
    elsewhere = table.env.create_guild("Elsewhere")
    channel, stranger = elsewhere.create_text_channel("shop"), elsewhere.add_member(table.bob.user)
    sword = await table.own(table.alice)
    report = said(await table.slash(table.gm, "reload-prototypes", file=("space.toml", SCIFI)))
    assert "added pistol" in report and "removed dagger, sword" in report
    assert "Pistol" in said(await table.slash(table.alice, "catalog"))
    assert "Pistol" not in said(await stranger.slash(channel, "catalog"))
    assert "Experimental pistol" in text_of(await table.offer(table.alice, "a blaster"))
    assert sword in said(await table.slash(table.alice, "inventory", kind="sword", rarity="rare"))
    assert await (await table.slash(table.gm, "gm catalog")).response.attachments[0].read() == SCIFI
    assert "added dagger, sword" in said(await table.slash(table.gm, "gm catalog", action="reset"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(SCIFI.replace(b"spd = 9", b"sdp = 9"), "pistol.sdp: unknown key"), (b"#" * 300_000, "256 KB")],
    ids=["misspelt", "large"],
)
async def test_a_bad_upload_changes_nothing(table, content, cause):
    assert cause in said(await table.slash(table.gm, "reload-prototypes", file=("bad.toml", content)))
    assert "Sword" in said(await table.slash(table.alice, "catalog"))


async def test_reloading_the_operators_file_spares_a_run_in_flight(start_app, model, tmp_path):
    path = tmp_path / "catalog.toml"
    original = DEFAULT_CATALOG.read_bytes()
    path.write_bytes(original)
    async with open_table(await start_app(Role.WORKER, catalog=path)) as table:
        model.open.clear()
        in_flight = await table.slash(table.alice, "commission", request="a sword", budget=200)
        path.write_bytes(original.replace(b"base_price = 120", b"base_price = -1"))
        assert "sword.base\\_price" in said(await table.slash(table.gm, "reload-prototypes"))
        path.write_bytes(original.replace(b"base_price = 120", b"base_price = 999"))
        assert "120 → 999" in said(await table.slash(table.gm, "reload-prototypes"))
        model.open.set()
        await table.idle()
        assert "Base:\xa0120" in said(in_flight)
        assert "would cost 999" in said(
            await table.slash(table.bob, "commission", request="a sword", budget=200)
        )
