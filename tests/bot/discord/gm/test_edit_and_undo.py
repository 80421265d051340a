from tests.support.helpers import check_books, make_owned
from tests.support.table import choices, said, text_of


async def test_an_item_is_edited_by_options_or_forms_and_each_edit_is_logged(table, start_app):
    mine, _ = [(await make_owned(table.shop, table.player(m))).item_id for m in (table.alice, table.bob)]
    assert not await table.bob.autocomplete(table.market, "gm edit", "item", "rain")
    which = (await table.slash(table.gm, "gm edit", item="Rainsong", name="Lost")).response
    assert "nothing has changed" in text_of(which)
    await table.gm.select(which, [mine])
    form = await table.press(table.gm, which, "Name")
    await table.restart(start_app)
    await table.gm.submit_modal(form, {"name": "Ash", "lore": "It *glows*.", "traits": "Flaming, lucky"})
    assert "name Rainsong → Ash" in text_of(which) and "It \\*glows\\*." in text_of(which)
    await table.fill(table.gm, which, "Name", name="Ash", lore="", traits="lucky")
    assert "such as" in said(await table.fill(table.gm, which, "Numbers", stats="very sharp"))
    await table.fill(table.gm, which, "Numbers", stats="ATK=44; spd 3", price="1,000")
    await table.slash(table.gm, "gm edit", item="ash", add_trait="frost", rarity="common", price=5)
    item = (await table.shop.inventories.get(table.guild.id, mine)).item
    assert [trait.key for trait in item.traits] == ["lucky", "frost"] and item.description == ""
    assert (item.stats["atk"], item.stats["spd"], item.price, item.rarity) == (44, 3, 5, "common")
    assert said(await table.slash(table.gm, "gm ledger")).count("edited") == 4


async def test_undo_shows_what_it_reverses_or_says_why_not(table):
    assert "nothing to undo" in said(await table.slash(table.gm, "gm undo"))
    sword = (await make_owned(table.shop, table.player(table.alice))).item_id
    await table.slash(table.alice, "give", player=table.bob, item=sword)
    latest = (await table.slash(table.gm, "gm undo")).response
    received, _, bought = choices(latest).values()
    assert f"#{bought}" in said(await table.slash(table.gm, "gm ledger"))
    assert "no longer has Rainsong. Undo entry" in said(await table.gm.select(latest, [bought]))
    assert "number" in said(await table.slash(table.gm, "gm undo", entry="the last one"))
    await table.gm.select(latest, [received])
    assert await table.shop.inventories.everything(table.guild.id, user=str(table.bob.id))
    assert "undone already" in said(await table.double_click(table.gm, latest, "Undo all"))
    question = (await table.slash(table.gm, "gm undo", entry=bought)).response
    await table.press(table.gm, question, "Undo")
    assert await table.gold(table.alice) == 500 and not await table.shop.inventories.everything(
        table.guild.id
    )
    await check_books(table.shop)


async def test_loot_is_edited_by_its_name_and_part_of_a_name_asks(table):
    await table.slash(table.gm, "gm loot", kind="sword", name="Old Faithful")
    await table.idle()
    which = (await table.slash(table.gm, "gm edit", item="faith", price=1)).response
    assert list(choices(which)) == ["Old Faithful"]
    assert "price 120 → 7" in said(await table.slash(table.gm, "gm edit", item="old faithful", price=7))
    assert "no item" in said(await table.slash(table.gm, "gm edit", item="Excalibur"))


async def test_the_ledger_says_which_way_a_traded_item_went(table):
    trades, alice, bob = table.shop.trades, table.player(table.alice), table.player(table.bob)
    await table.slash(table.alice, "give", player=table.bob, gold=1)
    sword = (await make_owned(table.shop, alice)).item_id
    trade = await trades.put(alice, (await trades.open(alice, bob.user)).id, sword)
    for player in (alice, bob):
        await trades.accept(player, trade.id, trade.version)
    ledger = said(await table.slash(table.gm, "gm ledger"))
    assert f"({sword}) to **bob**" in ledger and f"({sword}) from **alice**" in ledger
