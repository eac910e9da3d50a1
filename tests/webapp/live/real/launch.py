"""Start Home Assistant so that it reaches nothing but this computer. It runs under Home Assistant's own Python."""

import runpy
import sys
from pathlib import Path

from aiohttp import ThreadedResolver
from homeassistant import __main__ as hass
from homeassistant import bootstrap

runpy.run_path(str(Path(__file__).parents[4] / "smarthome/execution/inside/loopback.py"))
for defaults in ("DEFAULT_INTEGRATIONS", "DEFAULT_INTEGRATIONS_RECOVERY_MODE", "CRITICAL_INTEGRATIONS"):
    getattr(bootstrap, defaults).clear()

from homeassistant.components.network import util  # noqa: E402
from homeassistant.helpers import aiohttp_client  # noqa: E402


class PlainResolver(ThreadedResolver):
    """Home Assistant's own resolver opens a socket for mDNS on the whole network. This one opens none."""

    async def real_close(self):
        await self.close()


aiohttp_client._async_make_resolver = lambda hass: PlainResolver()
util.async_get_source_ip = lambda target: "127.0.0.1"
sys.exit(hass.main())
