"""Random self-play in seeded shards: on a process pool, or with --dask on a local Dask cluster."""

import sys
from collections import Counter
from concurrent.futures import Executor, ProcessPoolExecutor

from ttt.batch import Batch


def shard(seed: int) -> Counter[str]:
    batch, ends = Batch(1024, 7, k=4, seed=seed), Counter[str]()
    step = batch.reset()
    for _ in range(500):
        mover, step = step.turn, batch.step(batch.sample())
        ends["X"] += int(step.reward[mover == 1].sum())
        ends["O"] += int(step.reward[mover == 2].sum())
        ends["draw"] += int(step.done.sum() - step.reward.sum())
    return ends


def self_play(executor: Executor) -> None:
    ends = sum(executor.map(shard, range(8)), Counter[str]())
    print(f"X won {ends['X']}, O won {ends['O']}, and {ends['draw']} were drawn")


if __name__ == "__main__":
    if "--dask" in sys.argv:
        from distributed import Client

        with Client(n_workers=2, dashboard_address=None) as client:
            self_play(client.get_executor())
    else:
        with ProcessPoolExecutor() as pool:
            self_play(pool)
