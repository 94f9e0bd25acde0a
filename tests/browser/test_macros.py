import pytest
from playwright.sync_api import expect

from holdtheline.assets import EXAMPLES
from tests.browser.scenarios import SURE, duel, squads
from tests.browser.screen import until
from tests.docs.pages import blocks


def run(gm, macro):
    gm.page.locator(".hotbar").get_by_label(macro, exact=True).click()


def aimed(gm, by, target):
    expect(gm.aim(by, target)).to_be_visible()
    gm.escape()


@pytest.mark.parametrize(("macro", "rounds"), [("Attack", 29), ("Burst", 20), ("Charge", 30)])
def test_an_attack_macro_uses_the_selection_and_the_target(sit, macro, rounds):
    gm, truth = sit(duel(), SURE | {"charge_fire": "none"})
    run(gm, macro)
    expect(gm.toasts).to_have_text("Select a token first.")
    aimed(gm, "hero", "thug")
    run(gm, macro)
    expect(gm.events("attack")).to_be_visible()
    assert truth.state()["tokens"][0]["ammo"]["cannon"] == rounds


def test_the_gms_other_d6_macros_do_what_they_say(sit):
    gm, truth = sit(duel(), SURE)
    aimed(gm, "hero", "thug")
    run(gm, "Shoot with set cover")
    gm.press("Heavy")
    expect(gm.events("attack")).to_contain_text("heavy cover", ignore_case=True)
    run(gm, "Reload all")
    expect(gm.page.locator("[data-ammo]")).to_have_text("30")

    gm.select("thug")
    run(gm, "Heal")
    expect(gm.marker("thug", "dead")).to_have_count(0)
    run(gm, "Undo")
    expect(gm.marker("thug", "dead")).to_be_visible()
    run(gm, "Set the light")
    gm.press("Dark")
    until(gm.page, lambda: truth.map()["light"] == "dark")

    gm.page.keyboard.press("4")
    expect(gm.heading).to_have_text("Round 1")
    first = truth.state()["fight"]["turn"]
    run(gm, "Next turn")
    until(gm.page, lambda: truth.state()["fight"]["turn"] != first)
    run(gm, "Start or end the fight")
    expect(gm.heading).to_have_text("Free play")


def test_the_indoor_macros_check_the_lists_and_heal(sit):
    gm, truth = sit(squads())
    run(gm, "Check the army lists")
    expect(gm.toasts).to_contain_text("blue: 48 points.")
    truth.mark(target="marines1", condition="dead")
    gm.select("marines1")
    run(gm, "Heal")
    expect(gm.cards).to_have_count(2)
    expect(gm.marker("marines1", "dead")).to_have_count(0)


def test_the_example_macro_is_kept_on_the_hotbar_and_can_listen(sit):
    gm, _ = sit(duel())
    listening = 'holdTheLine.on("wound", ({ level }) => holdTheLine.notify(`Heard: ${level}`));\n'
    gm.page.locator(".hotbar").get_by_label("Macros").click()
    gm.fill("Name", "Volley")
    gm.dialog.locator("textarea").fill(listening + (EXAMPLES / "macro.js").read_text(encoding="utf-8"))
    gm.save()
    gm.page.reload()
    aimed(gm, "hero", "thug")
    run(gm, "Volley")
    expect(gm.toasts.locator("p")).to_have_text(["Heard: dead", "Shots fired: 1"])


def test_the_manuals_macro_takes_a_good_shot(sit):
    gm, _ = sit(duel(), SURE)
    aimed(gm, "hero", "thug")
    gm.page.locator(".hotbar").get_by_label("Macros").click()
    gm.dialog.locator("textarea").fill(*blocks("js", "macros.md"))
    gm.press("Run")
    expect(gm.marker("thug", "dead")).to_be_attached()


def test_a_broken_macro_says_why(sit):
    gm, _ = sit(duel())
    gm.page.locator(".hotbar").get_by_label("Macros").click()
    gm.dialog.locator("textarea").fill('await holdTheLine.shoot({ by: "nobody", target: "thug" });')
    gm.press("Run")
    expect(gm.toasts).to_have_text("There is no token “nobody”.")
