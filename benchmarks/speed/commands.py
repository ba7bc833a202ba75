"""The command line."""

import shutil
from statistics import median

from running import Cost, run
from table import megabytes, row
from workload import JSCPD, SAPFLOW

_ROUNDS = 5


def _median(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


def time_clones(workload):
    """The tools take turns, so that a slow spell of the machine falls on all."""
    root, rounds = shutil.copytree(workload.root, workload.scratch / "copy"), []
    changed = root / workload.methods[0].path.relative_to(workload.root)
    # Conda's launcher is a script without a `#!` line.
    cpd = "env", "pmd", "cpd", "--minimum-tokens", "50", "--no-fail-on-violation", "--no-fail-on-error", "--dir", root
    for _ in range(_ROUNDS):
        environment = workload.environment(empty_cache=True)
        costs = [run(*JSCPD, root), run(*cpd)]
        costs += [run(SAPFLOW, "clones", root, environment=environment) for _ in range(2)]
        changed.write_bytes(b"\n" + changed.read_bytes())
        rounds.append([*costs, run(SAPFLOW, "clones", root, environment=environment)])
    jscpd, pmd, cold, warm, edited = map(_median, zip(*rounds, strict=True))
    for name, peer in (("jscpd", jscpd), ("PMD CPD", pmd)):
        row("`clones`, empty cache", cold.seconds, name, peer.seconds)
        row("`clones`, peak memory", cold.peak_bytes, name, peer.peak_bytes, megabytes)
    row("`clones`, warm cache", warm.seconds, "jscpd", jscpd.seconds)
    row("`clones`, warm cache, one file changed", edited.seconds, "jscpd", jscpd.seconds)


def time_other_commands(workload):
    root, environment = workload.root, workload.environment()
    method = next(each for each in workload.methods if each.variable)
    line, out = f"{method.path}:{method.line + 1}", workload.scratch / "translated"
    lines = method.file_text.splitlines()
    commands = {
        "`--version`": ["--version"],
        "`index`, warm cache": ["index", root],
        "`search`": ["search", workload.queries[0], root],
        "`similar`": ["similar", line, root],
        "`flow`": ["flow", f"{method.path}:{method.variable['line'] + 1}:{method.variable['character'] + 1}"],
        f"`summarize`, {len(lines)} lines": ["summarize", method.path],
        f"`translate`, {len(lines)} lines": ["translate", method.path, "--to", "csharp", "--out", out, "--force"],
        "`repair`": ["repair", line],
        "`doctor`": ["doctor"],
    }
    run(SAPFLOW, "index", root, environment=environment)
    for name, arguments in commands.items():
        costs = [run(SAPFLOW, *arguments, environment=environment, statuses=(0, 1)) for _ in range(_ROUNDS)]
        row(name, _median(costs).seconds)
