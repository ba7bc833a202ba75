"""Control dependence: which tests decide whether a block runs."""

from collections import defaultdict

from sapflow.syntax.flow.graph import Block, Graph, bit_indices


def controlling_blocks(graph: Graph) -> dict[Block, list[Block]]:
    """A block depends on a test if it lies on every way out after one of its outcomes, but not after all."""
    blocks = [block for block in graph.blocks if block.entry]
    number = {block: index for index, block in enumerate(blocks)}
    successors: list[set[int]] = [set() for _ in blocks]
    for block in blocks:
        for predecessor in block.predecessors:
            if predecessor in number:
                successors[number[predecessor]].add(number[block])
    # For each block, those on every path from it to an end. In an endless loop, that is none but itself.
    unknown = -1
    after = [unknown if following else 1 << index for index, following in enumerate(successors)]
    changed = True
    while changed:
        changed = False
        for index in reversed(range(len(blocks))):
            common = unknown
            for successor in successors[index]:
                common &= after[successor]
            if common != unknown and after[index] != common | 1 << index:
                after[index], changed = common | 1 << index, True
    after = [1 << index if bits == unknown else bits for index, bits in enumerate(after)]
    controllers: dict[Block, list[Block]] = defaultdict(list)
    for index, following in enumerate(successors):
        if len(following) > 1:
            controlled = 0
            for successor in following:
                controlled |= after[successor] & ~(after[index] & ~(1 << index))
            for each in bit_indices(controlled):
                controllers[blocks[each]].append(blocks[index])
    return controllers
