"""`tabletop print`, read back with a PDF reader."""

import io
import sys
from pathlib import Path

import matplotlib
import pypdfium2
import pytest
from game_cases import for_each
from paths import SHIPPED_RULESETS
from PIL import Image
from planted_games import written

GAME = """\
## Take a <b>card</b> & `stop`.
game "Crème"
players 2 to 3
deck "own":
    packs 2 if players == 3
rules:
    ask seat(0) to stop
highest score wins
"""
WIDTH, HEIGHT = 2.5 * 72, 3.5 * 72


@pytest.fixture
def printed(tmp_path, cli):
    def printed(deck, *words):
        result = cli("print", written(tmp_path, GAME, deck), "--out", tmp_path / "a.pdf", *words)
        assert result.status == 0, result.err
        return result, list(pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes()))

    return printed


def slots(page):
    """The box of each card, as the page is read."""
    width, height = page.get_size()
    left, top = width / 2 - 1.5 * WIDTH, height / 2 + 1.5 * HEIGHT
    corners = [(left + n % 3 * WIDTH, top - n // 3 * HEIGHT) for n in range(9)]
    return [(x, y - HEIGHT, x + WIDTH, y) for x, y in corners]


def words_on(page, *box):
    return " ".join(page.get_textpage().get_text_bounded(*box).split())


def is_inked(page, left, bottom, right, top):
    image, height = page.render(scale=4).to_pil().convert("L"), page.get_height()
    area = [4 * edge for edge in (left, height - top, right, height - bottom)]
    return image.crop(area).getextrema()[0] < 128


@pytest.mark.parametrize("paper, size", [("a4", (595.3, 841.9)), ("letter", (612, 792))])
def test_cards_then_their_backs_then_the_rules(printed, paper, size):
    deck = "name,copies,cost,text\nŁódź,4,3,Draw <i>two</i>.\nBee,1,,"
    result, pages = printed(deck, "--paper", paper)
    assert (result.err, len(pages)) == ("", 5)
    assert all(page.get_size() == pytest.approx(size, abs=0.1) for page in pages)
    fronts, backs = ([words_on(p, *box) for p in pages[n:4:2] for box in slots(p)] for n in (0, 1))
    assert fronts[:10] == ["Łódź 3 cost Draw <i>two</i>."] * 8 + ["BEE BEE Bee"] * 2
    assert backs == ["Crème"] * 9 + ["", "", "Crème"] + [""] * 6
    assert 'Take a <b>card</b> & "stop".' in words_on(pages[4])
    assert "8 × Łódź (cost 3). Draw <i>two</i>." in words_on(pages[4])
    left, _, right, top = slots(pages[0])[0]
    assert all(is_inked(pages[0], x - 1, top + 3, x + 1, top + 9) for x in (left, right))
    assert not is_inked(pages[0], left + 2, top + 3, right - 2, top + 9)


def test_a_table_size_may_need_fewer_cards(printed):
    assert "3 cards on 1 sheet" in printed("name,copies\nace,3", "--players", 2)[0].out


@pytest.mark.parametrize("text", ["word " * 199 + "end", "W" * 400 + "end", "a\n" * 19 + "end"])
def test_a_long_text_shrinks_to_fit_its_card(printed, text):
    result, [page, *_] = printed(f'name,text\nSage,"{text}"', "--players", 2)
    left, bottom, right, top = slots(page)[0]
    assert result.err == ""
    inside = words_on(page, left + 8, bottom + 8, right - 8, top - 8)
    assert inside.replace(" ", "") == "Sage" + "".join(text.split())
    assert not is_inked(page, right - 8, bottom + 20, right + 20, top - 20)


def test_what_cannot_be_printed_is_reported_once(printed):
    lines = "\n".join(f"line{n}" for n in range(60))
    result, pages = printed(f'name,copies,text,image\nSage,3,"{lines}",\n竜,2,Roar,lost.png')
    assert [line for line in result.err.splitlines() if line.startswith("warning")] == [
        "warning: the text of `Sage` does not fit, even at 6 points, and is cut short",
        "warning: the picture `lost.png` cannot be read, and is left out",
        "warning: the font cannot print all of `竜`: U+7ADC cjk unified ideograph-7adc",
    ]
    assert words_on(pages[0], *slots(pages[0])[0]).endswith("…")
    assert "line59" in words_on(pages[-1])


def test_pictures_are_drawn_and_a_damaged_one_is_reported(printed, tmp_path):
    (tmp_path / "decks").mkdir()
    Image.new("RGB", (30, 30), "red").save(whole := io.BytesIO(), "PNG")
    (tmp_path / "decks/a.png").write_bytes(whole.getvalue())
    (tmp_path / "decks/b.png").write_bytes(whole.getvalue()[:45])
    result, [page, *_] = printed("name,image\nRose,a.png\nWeed,b.png")
    assert "`b.png` cannot be read" in result.err and "a.png" not in result.err
    left, bottom, *_ = slots(page)[0]
    at = round(left + WIDTH / 2), round(page.get_height() - bottom - HEIGHT / 2)
    assert page.render().to_pil().getpixel(at)[:3] == (255, 0, 0)


def test_another_font_gives_other_letters(printed, tmp_path, cli):
    font = Path(matplotlib.get_data_path(), "fonts/ttf/STIXGeneral.ttf")
    assert "U+1D504" in printed("name,text\nRune,𝔄")[0].err
    assert printed("name,text\nRune,𝔄", "--font", font)[0].err == ""
    before, rules = (tmp_path / "a.pdf").read_bytes(), tmp_path / "own.rules"
    assert (
        "not a TrueType font"
        in cli("print", rules, "--out", tmp_path / "a.pdf", "--font", rules).err
    )
    assert (tmp_path / "a.pdf").read_bytes() == before


def test_refusals(cli, tmp_path, monkeypatch):
    assert cli("print", "hearts", "--out", tmp_path / "hearts.rules").status == 2
    assert "there is no folder" in cli("print", "hearts", "--out", tmp_path / "a/b.pdf").err
    monkeypatch.setitem(sys.modules, "reportlab", None)
    assert "tabletop-framework[design]" in cli("print", "hearts", "--out", tmp_path / "a.pdf").err


@for_each(SHIPPED_RULESETS)
def test_a_shipped_game_prints_whole(path, cli, tmp_path):
    result = cli("print", path, "--out", tmp_path / "a.pdf")
    assert (result.status, result.err) == (0, "")
    pages = pypdfium2.PdfDocument((tmp_path / "a.pdf").read_bytes())
    assert any("How to play" in words_on(page) for page in pages)
