import pytest

from ripplenote.markup import rst


@pytest.mark.parametrize(
    ("text", "markdown"),
    [
        ("Use ``load()``.", "Use `load()`."),
        (":meth:`~shop.Cart.add`, :class:`!Cart`", "`add`, `Cart`"),
        (":issue:`12`, :pep:`8`, :cve:`2024-1`", "#12, PEP 8, CVE-2024-1"),
        (":ref:`the guide <guide>`", "the guide"),
        ("`Docs <https://a.example>`_ and `more`_", "[Docs](https://a.example) and more"),
        ("Run::\n\n    shop --all\n\nDone.", "Run:\n\n```\nshop --all\n```\n\nDone."),
        (".. code-block:: py\n   :linenos:\n\n   x = ``1``", "```py\nx = ``1``\n```"),
        (".. note:: Mind it.\n\n.. _anchor:", "Mind it."),
    ],
)
def test_rst_becomes_markdown(text, markdown):
    assert rst.to_markdown(text) == markdown


def test_markdown_loses_only_its_roles():
    assert rst.without_roles("{func}`load` and ``a`b``") == "`load` and ``a`b``"
