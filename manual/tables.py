"""All the ways in which a page is not simply run as it is written, in an empty folder."""

# Commands that build the workspace, by how they begin, and what proves them instead.
PROVED_ELSEWHERE = {
    "cargo xtask test": "it is what CI runs",
    "cargo test ": "`cargo xtask test` runs those tests",
    "cargo xtask release": "it is run for each release",
    "cargo install ": "`cargo xtask release` installs the program and runs it",
    "cargo package ": "`cargo xtask release` builds the program from the packages",
    "cargo run --release -- ": "`cargo xtask release` builds the program; the rest is run here, by `defilade`",
    "pip install ": "`cargo xtask test` builds the wheel and installs it",
    "cargo bench": "CI only compiles the benchmarks",
    "cargo xtask ": "a developer's tool, which CI only compiles",
}

BAYREUTH = '"$DEFILADE_TEST_DATA"/maps/bayreuth'
SMALL = "--terrain small.terrain --blue company --red company --minutes 20"

# What a reader would bring, and the commands that make it: from the product, from public data, or from `house.obj`.
INPUTS = {
    "Bayreuth's sources": f"cp {BAYREUTH}/*.hgt.zip . && cp {BAYREUTH}/north-bayreuth.osm.pbf bayreuth.osm.pbf",
    "Spearfish's sources": 'cp "$DEFILADE_TEST_DATA"/maps/spearfish/* . && mv sfdem.tif dem.tif',
    "Zion's sources": 'cp "$DEFILADE_TEST_DATA"/maps/zion/*.tif .',
    "station.osm.pbf": 'cp "$DEFILADE_TEST_DATA"/buildings/station-border.osm.pbf station.osm.pbf',
    "house.obj": 'cp "$MANUAL"/house.obj .',
    "map.terrain": f"defilade terrain build --dem {BAYREUTH}/*.hgt.zip --features {BAYREUTH}/north-bayreuth.osm.pbf"
    " --bbox 11.4807,49.9721,11.6053,50.047 -o map.terrain",
    "bayreuth.terrain": "defilade terrain generate --size 8 --center 50.01,11.54 -o bayreuth.terrain",
    "small.terrain": "defilade terrain generate --size 4 -o small.terrain",
    "attack.toml": f"defilade scenario new {SMALL} --kind attack -o attack.toml",
    "meeting.toml": f"defilade scenario new {SMALL} --kind meeting -o meeting.toml",
    "other.toml": f"defilade scenario new {SMALL} --kind attack --seed 2 -o other.toml",
    "runs/first": "defilade run platoon-attack --stop-at 2m -o runs/first",
    "study.toml": """echo 'runs = 2\nscenarios = [{ file = "platoon-attack" }]' > study.toml""",
    "the stand-in's elevation": "defilade terrain generate --size 16 --cell 40 --center 50.01,11.53 -o ../tile.terrain"
    " && defilade terrain export ../tile.terrain -o ../tile.tif",
}

GIVEN = {
    "README.md": ["Bayreuth's sources", "the stand-in's elevation"],
    "docs/aggregates.md": ["small.terrain", "attack.toml", "meeting.toml", "other.toml"],
    "docs/analysis.md": ["map.terrain"],
    "docs/commander.md": ["small.terrain", "attack.toml"],
    "docs/fetching.md": ["the stand-in's elevation"],
    "docs/layers.md": ["Spearfish's sources", "Bayreuth's sources"],
    "docs/python.md": ["study.toml"],
    "docs/routes.md": ["map.terrain"],
    "docs/running.md": ["small.terrain", "attack.toml"],
    "docs/scenarios.md": ["small.terrain", "attack.toml", "bayreuth.terrain"],
    "docs/sight.md": ["map.terrain"],
    "docs/spreadsheets.md": ["map.terrain"],
    "docs/station.md": ["runs/first"],
    "docs/tactics.md": ["map.terrain"],
    "docs/terrain.md": ["Bayreuth's sources", "Zion's sources"],
    "docs/towns.md": ["station.osm.pbf", "house.obj"],
}

# Commands that only the mode `full` runs, by how they begin. Their own pages run them in every mode.
SLOW = {"README.md": ("defilade validate", "defilade analyze")}

ONE_SMALL_STUDY = {"force-structures": "platoon-attack --runs 2"}

# Unless the mode is `full`, each text on the left is replaced in that page's commands, in this order.
SHORTENED = {
    "README.md": ONE_SMALL_STUDY
    | {
        "run river-crossing": "run river-crossing --minutes 2",
        "--blue battalion --red company": "--blue company --red company --minutes 21",
        "--runs 200": "--runs 2",
        "run combined-arms": "run combined-arms --minutes 2",
        "run village": "run village --minutes 2",
    },
    "docs/aggregates.md": {
        "--size 40 --cell 20": "--size 12 --cell 40",
        "--blue division --red division": "--blue brigade --red brigade --minutes 10",
        "--runs 30": "--runs 2",
        "--runs 100": "--runs 2",
        "--entities other.json": "--entities other.json --runs 2",
    },
    "docs/arena.md": {
        "--size 15": "--size 4",
        "--terrain meeting-engagement --seeds 10": "--terrain platoon-attack --seeds 1 --blue platoon --red platoon",
        "--scenario area-defense --side blue": "--scenario platoon-attack --side blue --seeds 1",
        " --seeds 16": "",
        "--terrain 2.terrain --terrain 3.terrain": "--blue platoon",
        "--seeds 6": "--seeds 1 --red platoon",
        "--seeds 10 --kind attack --red 2xcompany": "--seeds 1 --kind attack --red platoon",
        "--seeds 13 --kind attack --red 2xcompany": "--seeds 1 --kind attack --red platoon",
    },
    "docs/arms.md": {"run combined-arms": "run combined-arms --minutes 2"},
    "docs/commander.md": {"run river-crossing": "run river-crossing --minutes 2"},
    "docs/dis.md": {
        "--minutes 10 --speed 10": "--minutes 2 --speed 20",
        "--for 20s": "--for 8s",
        "--minutes 2 --speed 10": "--minutes 1 --speed 60",
    },
    "docs/experiments.md": {
        "--runs 100": "--runs 2",
        "force-structures": "force-structures --runs 1",
        "--replay 17": "--replay 3",
        "replays/17": "replays/3",
    },
    "docs/guides/analyst.md": {"--runs 20": "--runs 1", "--runs 40": "--runs 2"},
    "docs/guides/integrator.md": {"--for 40s": "--for 8s", "--minutes 10": "--minutes 2"},
    "docs/maps.md": {"run river-crossing": "run river-crossing --minutes 16"},
    "docs/performance.md": ONE_SMALL_STUDY | {"defilade bench": "defilade bench crossing"},
    "docs/python.md": {'"force-structures"': '"platoon-attack"', "runs=20": "runs=2"},
    "docs/running.md": {"run river-crossing": "run river-crossing --minutes 16"},
    "docs/towns.md": {"run village": "run village --minutes 2"},
    "docs/validation.md": {"defilade validate": "defilade validate --runs 100"},
}

# Patterns that a page's commands must print: where a status of 0 shows too little, or the page tells the result.
PRINTED = {
    "docs/api.md": [r"1: attack, Fladton\."],
    "docs/c2sim.md": ["1 of 1 tasks", '"drill":"attack"', "PositionReportContent"],
    "docs/dis.md": [r"(?s)has joined.*has joined", "Datagrams recorded: [1-9]"],
    "docs/guides/instructor.md": ["Inject Counterattack", "Inject Radios fail"],
    "docs/guides/integrator.md": [
        r"(?s)has joined.*has joined",
        "Datagrams recorded: [1-9]",
        "PositionReportContent",
    ],
    "docs/guides/modeler.md": ["the drill “shoot-and-scoot”", "Defend is best, and significantly"],
}
