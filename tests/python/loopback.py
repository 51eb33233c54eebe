"""A Dask cluster of processes on this machine alone, on ports that the system picks."""

import contextlib
import time

import dask
import distributed

PATIENT = {
    # A call that races a kill keeps dialling the dead worker for all of this time.
    "distributed.comm.timeouts.connect": "20s",
    "distributed.comm.timeouts.tcp": "120s",
    # LocalCluster gives up on a worker that is absent this long after any death of its own.
    "distributed.deploy.lost-worker-timeout": "1h",
    "distributed.scheduler.allowed-failures": 1,
    "distributed.worker.profile.enabled": False,
}


@contextlib.contextmanager
def connected(folder, workers):
    """Gives a client. A worker that dies is started again."""
    with (
        dask.config.set(PATIENT),
        distributed.LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            # The default is one core's share of the memory. A worker that outgrows it pauses.
            memory_limit="2GiB",
            local_directory=str(folder),
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            scheduler_kwargs={"dashboard": False},
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


def wait_until_idle(client, workers):
    """Until this many workers answer that they hold no task. It has no deadline to miss."""

    def tasks(dask_worker):
        return len(dask_worker.state.tasks)

    while list(client.run(tasks, on_error="ignore").values()) != [0] * workers:
        time.sleep(0.02)
