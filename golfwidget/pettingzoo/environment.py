"""A `Game` behind PettingZoo's turn-by-turn interface."""

from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from golfwidget.engine.arguments import one_of, read_seed, whole_number
from golfwidget.engine.errors import IllegalMoveError
from golfwidget.engine.game import Game
from golfwidget.engine.rules import Rules, check_rules
from golfwidget.pettingzoo.observations import bounds, observation
from golfwidget.policies.basic import turn_moves
from golfwidget.policies.views import all_moves

_RENDER_MODES = ["ansi", "human"]


class GolfEnv(AECEnv):  # type: ignore[misc]  # PettingZoo has no types.
    """One match an episode. Agent `player_k` has seat k, and observes only `game.view(k)`.

    Attributes:
        game: The match under way, with every hidden card.
        moves: The name of each action.
    """

    def __init__(self, rules: Rules, render_mode: str | None = None) -> None:
        super().__init__()
        self.metadata = {
            "name": "golf_v0",
            "render_modes": _RENDER_MODES,
            "is_parallelizable": False,
        }
        self.rules, self.moves = check_rules(rules), all_moves(rules)
        self.render_mode = render_mode and one_of("render_mode", render_mode, _RENDER_MODES)
        self.possible_agents = [f"player_{seat}" for seat in range(rules.players)]
        self.game, self._seeds = Game(rules, self.possible_agents), Random()
        low, high = bounds(self.game.position)
        # Each agent has spaces of its own, because a space holds its random generator.
        self.action_spaces = {
            name: spaces.Discrete(len(self.moves)) for name in self.possible_agents
        }
        self.observation_spaces = {
            name: spaces.Dict(
                observation=spaces.Box(low, high),
                action_mask=spaces.Box(0, 1, (len(self.moves),), np.int8),
            )
            for name in self.possible_agents
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of what `observe` gives."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Return the space of indices into `moves`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Deal the match that `Game` deals for this seed. It also fixes the matches after it."""
        if seed is not None:
            self._seeds = Random(read_seed(seed))
        dealt = self._seeds.getrandbits(53) if seed is None else seed
        self.game = Game(self.rules, self.possible_agents, dealt)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {name: {} for name in self.agents}
        self.agent_selection = self.possible_agents[self.game.turn]

    def observe(self, agent: str) -> dict[str, Any]:
        """Return what an agent knows, and which actions it may take now."""
        legal = (
            turn_moves(self.game.position) if agent == self.possible_agents[self.game.turn] else []
        )
        return {
            "observation": observation(self.game.view(self.possible_agents.index(agent))),
            "action_mask": np.array([move in legal for move in self.moves], np.int8),
        }

    def step(self, action: int | np.integer | np.ndarray | None) -> None:
        """Make the selected agent's move. An illegal one raises, and changes nothing."""
        agent, game = self.agent_selection, self.game
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        number = action.item() if isinstance(action, np.ndarray) and action.size == 1 else action
        move = self.moves[whole_number("action", number, 0, len(self.moves) - 1, IllegalMoveError)]
        if move not in (legal := turn_moves(self.game.position)):
            allowed = ", ".join(f"{self.moves.index(each)} ({each})" for each in legal)
            raise IllegalMoveError(f"{agent} cannot play {number} ({move}) now. Play {allowed}.")
        game.play(move)
        self._cumulative_rewards[agent] = 0.0
        self._clear_rewards()
        if game.hole_over:
            self._end_hole()
        self.agent_selection = self.possible_agents[game.turn]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """Return or print the mover's position, ready to paste."""
        text = repr(self.game.position)
        if self.render_mode == "human":
            print(text)  # noqa: T201 - what the mode asks for
        return text if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing: a match holds nothing to release."""

    def _end_hole(self) -> None:
        scores = self.game.holes[-1].scores
        for agent, own in zip(self.possible_agents, scores, strict=True):
            self.rewards[agent] = (sum(scores) - own) / (len(scores) - 1) - own
        self._accumulate_rewards()
        if self.game.over:
            self.terminations = dict.fromkeys(self.agents, True)
        else:
            self.game.next_hole()
