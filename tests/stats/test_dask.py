import os
import time

import dask.array as da
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from princomp import ArgumentError, DataError, colMeans, cor, cov, prcomp, predict, princomp
from tests.support import assert_close

RNG = np.random.default_rng(0)
FRAME = pd.DataFrame(RNG.normal(size=(2000, 4)) @ RNG.normal(size=(4, 4)) + 1e4, columns=[*"abcd"])
GAPS = FRAME.mask(RNG.random(FRAME.shape) < [0, 0, 0.1, 0.2])
LAZY = {
    "frame": lambda x: dd.from_pandas(x, npartitions=11),
    "array": lambda x: da.from_array(x.to_numpy(), chunks=(300, 3)),
}


@pytest.fixture(scope="module")
def client():
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(host="127.0.0.1", processes=True, **options) as cluster, Client(cluster) as c:
        yield c


pytestmark = pytest.mark.usefixtures("client")


@pytest.mark.parametrize("kind", LAZY)
def test_fit_and_lazy_scores(kind):
    x = LAZY[kind](FRAME)
    fit, expected = princomp(x, cor=True), princomp(FRAME, cor=True)
    assert fit.n_obs == len(FRAME)
    assert_close(fit.sdev, expected.sdev)
    assert_close(fit.loadings, expected.loadings)
    assert type(fit.scores) is type(x)
    assert_close(fit.scores.compute(), expected.scores)
    assert_close(predict(fit, x).compute(), expected.scores)


def test_formulas_and_names():
    x = LAZY["frame"](GAPS.assign(note="text"))
    fit, expected = (princomp("~ log(a) + b:c + d", data=each) for each in (x, GAPS))
    assert str(fit.summary(loadings=True)) == str(expected.summary(loadings=True))
    assert_close(fit.scores.compute(), expected.scores)
    assert_close(predict(expected, x).compute(), predict(expected, GAPS))
    with pytest.raises(ArgumentError, match="all the rows"):
        princomp("~ scale(a) + b", data=x)


@pytest.mark.parametrize("use", ["everything", "complete.obs", "pairwise"])
@pytest.mark.parametrize("kind", LAZY)
def test_means_and_covariances(kind, use):
    x, na_rm = LAZY[kind](GAPS), use != "everything"
    assert_close(colMeans(x, na_rm=na_rm), colMeans(GAPS, na_rm=na_rm))
    assert_close(cov(x, use=use), cov(GAPS, use=use))
    assert_close(cor(x, use=use), cor(GAPS, use=use))


def test_errors_cross_from_the_workers():
    x = LAZY["frame"](GAPS)
    with pytest.raises(DataError, match=r"partition \d+: .* missing in column"):
        princomp(x)
    with pytest.raises(DataError, match="lacks 'a'"):
        predict(princomp(FRAME), x[["b", "c", "d"]])
    with pytest.raises(ArgumentError, match="compute"):
        prcomp(x)


def test_a_worker_killed_midway_changes_nothing(client, tmp_path):
    killed = tmp_path / "killed"

    def die_once(part):
        time.sleep(0.05)
        if len(part) and part.index[0] > 1000 and not killed.exists():
            killed.write_text(str(os.getpid()))
            os._exit(1)
        return part

    fit = princomp(LAZY["frame"](FRAME).map_partitions(die_once, meta=FRAME.iloc[:0]))
    assert int(killed.read_text()) not in client.run(os.getpid).values()
    assert fit.n_obs == len(FRAME)
    assert_close(fit.sdev, princomp(FRAME).sdev)
    assert_close(fit.scores.compute(), princomp(FRAME).scores)
