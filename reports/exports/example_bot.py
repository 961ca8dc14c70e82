"""A bot that leaves its fights and its scouting to Evochamber's presets. Run it with the name of an installed map."""

import sys

import evochamber_presets as presets
from sc2 import maps
from sc2.bot_ai import BotAI
from sc2.data import Difficulty, Race
from sc2.ids.unit_typeid import UnitTypeId
from sc2.main import run_game
from sc2.player import Bot, Computer

WAVE = 16


class ZerglingBot(BotAI):
    async def on_start(self) -> None:
        self.controller = presets.Controller(self)

    async def on_step(self, iteration: int) -> None:
        await self.produce()
        army = self.units(UnitTypeId.ZERGLING)
        if len(army) >= WAVE:
            buildings = self.controller.scouting.buildings.values()
            self.controller.send(army, next(iter(buildings), self.enemy_start_locations[0]))
        # The drones are not handed over, so they go on mining unless a pool takes one to scout.
        self.controller.step(army, may_scout=self.units)

    async def produce(self) -> None:
        pool = UnitTypeId.SPAWNINGPOOL
        miners = self.workers.tags_not_in(self.controller.scouts)
        if self.supply_left < 2 and not self.already_pending(UnitTypeId.OVERLORD):
            self.train(UnitTypeId.OVERLORD)
        elif self.structures(pool).ready:
            self.train(UnitTypeId.ZERGLING)
        elif miners and self.can_afford(pool) and not self.already_pending(pool):
            near = self.start_location.towards(self.game_info.map_center, 6)
            await self.build(pool, near, build_worker=miners.first)


if __name__ == "__main__":
    game_map = maps.get(sys.argv[1] if len(sys.argv) > 1 else "AcropolisLE")
    run_game(game_map, [Bot(Race.Zerg, ZerglingBot()), Computer(Race.Random, Difficulty.Easy)], realtime=False)
