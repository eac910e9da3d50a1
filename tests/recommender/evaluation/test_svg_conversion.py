import json
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from benchmarks.hosting.stack import until
from recommender.evaluation import svg_conversion


def make_spec(title):
    return json.dumps({"mark": "point", "title": title, "data": {"values": [{"x": 1}]}}, ensure_ascii=False, indent=1)


@pytest.fixture
def converter():
    process = svg_conversion.ConverterProcess()
    yield process
    process.stop()


def test_each_thread_gets_its_own_chart_as_it_would_be_drawn_here(converter):
    specs = [make_spec(f"Café\u2028№ {number}") for number in range(6)]
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(converter.convert, specs)) == list(map(svg_conversion.convert_to_svg, specs))


def test_a_chart_that_fails_does_not_spoil_the_next_and_the_process_leaves_when_idle(converter, monkeypatch):
    with pytest.raises(RuntimeError, match="draws charts"):
        converter.convert("not a chart")
    assert "Next" in converter.convert(make_spec("Next"))
    process = psutil.Process(converter._process.pid)
    monkeypatch.setattr(svg_conversion, "IDLE_SECONDS", 0.2)
    converter.convert(make_spec("Last"))
    until(lambda: not process.is_running(), 30)
