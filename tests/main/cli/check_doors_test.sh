#!/usr/bin/env bash
# `integral check` follows each door, also into sectors that are far away.
source tests/support/shell.sh

mkdir -p "$work/game/levels/main/sectors"
cd "$work/game"
echo '{"format": 1}' >game.json
echo '{"format": 1, "zones": {"all": {"sectors": {"yard": {"position": [0, 0], "size": [50, 50]},
    "vault": {"position": [900, 0], "size": [50, 50]}}}}}' >levels/main/level.json
cat >levels/main/sectors/yard.json <<'JSON'
{"format": 1, "nodes": {
  "00000000000000a0": {"name": "player", "position": [5, 5], "box_collider": {}, "mover": {}},
  "00000000000000a1": {"name": "good", "position": [5, 5], "door": {"sector": "vault", "to": {"node": "00000000000000b1"}}},
  "00000000000000a2": {"name": "blank", "door": {}},
  "00000000000000a3": {"name": "misspelt", "door": {"sector": "valt", "to": {"node": "00000000000000b1"}}},
  "00000000000000a4": {"name": "forgetful", "door": {"to": {"node": "00000000000000b1"}}},
  "00000000000000a6": {"name": "stray", "door": {"sector": "vault", "to": {"node": "00000000000000b3"}}},
  "00000000000000a5": {"name": "bricked", "door": {"sector": "vault", "to": {"node": "00000000000000b2"}}}
}}
JSON
cat >levels/main/sectors/vault.json <<'JSON'
{"format": 1, "nodes": {
  "00000000000000b0": {"name": "rock", "position": [900, 0], "brush": {"points": [[0, 0], [10, 0], [10, 10], [0, 10]]}},
  "00000000000000b1": {"position": [905, 10], "door": {"sector": "yard", "to": {"node": "00000000000000a1"}}},
  "00000000000000b3": {"name": "void", "position": [905, -60]},
  "00000000000000b2": {"name": "niche", "position": [905, 5]}
}}
JSON

expect 1 "$integral" check .
check complained "yard.json: node 'blank' .*leads nowhere"
check complained "node 'misspelt' .*did you mean 'vault'"
check complained "node 'forgetful' .*no node 00000000000000b1 in its own sector"
check complained "node 'bricked' .*into a wall.*'rock'"
check complained "node 'stray' .*outside every sector"
check complained '^\.: 5 problems$'
