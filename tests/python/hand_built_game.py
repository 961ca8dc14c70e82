"""A game without StarCraft II: real python-sc2 objects, made from protobufs."""

import importlib.util
import sys

import numpy as np
from s2clientprotocol import raw_pb2 as raw
from s2clientprotocol import sc2api_pb2 as api
from sc2.bot_ai import BotAI
from sc2.data import Race
from sc2.game_data import GameData
from sc2.game_info import GameInfo
from sc2.game_state import GameState


def load_module(path):
    spec = importlib.util.spec_from_file_location(path.stem, path)
    module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def fill(image, cells, bits):
    image.bits_per_pixel, (image.size.y, image.size.x) = bits, cells.shape
    image.data = (np.packbits(cells) if bits == 1 else cells).tobytes()


class Game:
    """Describe the next observation in `world`, and then `show` it to `bot`."""

    def __init__(self, data, ground, *, pathing=None, area=None, enemy_starts=(), races=None, bot=None):
        self._info, self._blank = api.Response(), api.ResponseObservation()
        info, start = self._info.game_info, self._info.game_info.start_raw
        info.map_name = "Test Valley"
        for player, race in enumerate(races or (Race.Terran, Race.Terran), 1):
            info.player_info.add(player_id=player, type=api.Participant, race_requested=race.value)
        start.map_size.y, start.map_size.x = ground.shape
        corner, far_corner = start.playable_area.p0, start.playable_area.p1
        corner.x, corner.y, far_corner.x, far_corner.y = area or (0, 0, *ground.shape[::-1])
        for x, y in enemy_starts:
            start.start_locations.add(x=x, y=y)
        fill(start.pathing_grid, ground if pathing is None else pathing, 1)
        fill(start.placement_grid, ground, 1)
        fill(start.terrain_height, 0 * ground, 8)
        fill(self._blank.observation.raw_data.map_state.creep, 0 * ground, 1)
        fill(self._blank.observation.raw_data.map_state.visibility, 0 * ground, 8)

        self.bot = bot or BotAI()
        self.bot.distance_calculation_method = 0
        self.bot._initialize_variables()
        self.bot._prepare_start(None, 1, GameInfo(info), GameData(data), base_build=90000)
        self._clear()

    def _clear(self):
        self._observed = api.ResponseObservation()
        self._observed.CopyFrom(self._blank)
        self.observation, self.world = self._observed.observation, self._observed.observation.raw_data

    def place(self, unit_type, alliance, x, y, **fields):
        usual = {"tag": len(self.world.units) + 1, "display_type": raw.Visible, "cloak": raw.NotCloaked}
        unit = self.world.units.add(
            **{**usual, "build_progress": 1, **fields}, unit_type=unit_type.value, alliance=alliance
        )
        unit.pos.x, unit.pos.y = x, y
        return unit

    def show(self, loop=0):
        self.observation.game_loop = loop
        self.bot.actions.clear()
        self.bot.unit_tags_received_action.clear()
        self.bot._prepare_step(GameState(self._observed), self._info)
        self._clear()
        return self.bot
