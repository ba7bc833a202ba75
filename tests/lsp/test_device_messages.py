import pytest

from stand_in_gpu import driver_without_libraries
from support import ORIGINAL


@pytest.mark.parametrize(("device", "cause"), [("auto", "Models run on the CPU"), ("cuda", 'device is "cuda", but')])
async def test_the_editor_is_told_what_to_install_and_search_goes_on(start, tmp_path, monkeypatch, device, cause):
    driver_without_libraries(tmp_path, monkeypatch)
    editor = await start({"Orders.java": ORIGINAL}, settings={"device": device})
    for _ in range(2):
        assert await editor.search("price")
    await editor.until(lambda: editor.client.messages)
    (shown,) = editor.client.messages
    assert cause in shown.message
    assert "`cuda` extra" in shown.message
