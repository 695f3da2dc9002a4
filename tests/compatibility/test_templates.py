"""Users copy a packaged template to change it, and their copy outlives its release."""

from pathlib import Path

SAMPLE = Path(__file__).parent / "samples/comment-1.md.j2"


def test_a_copied_comment_still_renders(shop, run):
    cart = "from shop.prices import total\n\ndef checkout():\n    return total([1])\n"
    test = "from shop.cart import checkout\n\ndef test_checkout():\n    assert checkout() == 1\n"
    shop.commit("feat: check out", {"shop/cart.py": cart, "tests/test_cart.py": test})
    shop.commit(
        "chore: use our own layout",
        {".github/ripplenote/templates/comment.md.j2": SAMPLE.read_bytes()},
    )
    shop.commit("feat: add tax", {"shop/prices.py": "def total(items, tax):\n    return tax\n"})

    comment = run("summary", "--base", "HEAD~1").stdout

    assert comment.startswith("### feat!: add tax\n")
    assert "> `total` has a new required parameter, `tax`. `shop/cart.py:4`" in comment
    assert "**Callers** `total` is called by `checkout`" in comment
    assert "pytest tests/test_cart.py" in comment
    assert "Suggested squash message" in comment
    assert "reading order" not in comment
