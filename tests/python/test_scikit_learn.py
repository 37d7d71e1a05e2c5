"""The classifier inside scikit-learn's tools."""

import re

import numpy as np
import pytest
import sklearn
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer

import hymm


def test_every_option_of_the_command_is_a_parameter(command):
    flags = set(re.findall(r"^ +--([a-z-]+)", command("train", "--help").stdout, re.MULTILINE))
    parameters = {name.replace("_", "-") for name in hymm.Classifier().get_params()}
    assert "states" in flags
    assert flags - parameters == {"group-pattern", "train-noise"}
    assert "\nskips : bool, default=True\n" in hymm.Classifier.__doc__


def test_parameters_survive_cloning_and_reach_the_library(gestures):
    model = hymm.Classifier("hmm", give_up=0.1).set_params(states=np.int64(3), skips=False)
    copy = clone(model)
    assert is_classifier(copy)
    assert copy.get_params() == model.get_params()
    assert repr(hymm.Classifier(states=3)) == "Classifier(states=3)"
    assert (
        copy.fit(*gestures).describe() != clone(copy).set_params(states=4).fit(*gestures).describe()
    )


def test_wrong_use_raises_ordinary_errors(gestures):
    with pytest.raises(TypeError, match="stats"):
        hymm.Classifier(stats=3)
    with pytest.raises(ValueError, match="stats"):
        hymm.Classifier().set_params(stats=3)
    with pytest.raises(hymm.OptionError, match="states takes a whole number"):
        hymm.Classifier(states=2.5).fit(*gestures)
    with pytest.raises(NotFittedError):
        hymm.Classifier().predict(gestures[0])


def test_grid_search_over_a_pipeline(gestures):
    centre = FunctionTransformer(lambda series: [steps - steps.mean(axis=0) for steps in series])
    grid = {"classifier__states": [1, 6], "classifier__mixtures": [1]}
    search = GridSearchCV(
        make_pipeline(centre, hymm.Classifier("hmm")), grid, cv=2, scoring="neg_log_loss"
    )
    scores = search.fit(*gestures).cv_results_["mean_test_score"]
    assert np.isfinite(scores).all()
    assert scores[0] != scores[1]
    assert search.best_estimator_.score(*gestures) == 1


def test_cross_validation_by_speaker(speech):
    paths, labels, speakers = speech
    model = hymm.Classifier("hmm")
    assert cross_val_score(model, paths, labels, groups=speakers, cv=GroupKFold(3)).mean() > 0.9


@pytest.mark.parametrize("wrap", [lambda model: model, make_pipeline])
def test_groups_reach_fit_through_metadata_routing(speech, wrap):
    paths, labels, speakers = speech
    with sklearn.config_context(enable_metadata_routing=True):
        results = cross_validate(
            wrap(hymm.Classifier("hmm")),
            paths,
            labels,
            params={"groups": speakers},
            cv=GroupKFold(3),
            return_estimator=True,
        )
    for fitted in results["estimator"]:
        assert (fitted[-1] if wrap is make_pipeline else fitted).summary_.held_out_by_group
    assert not hymm.Classifier("hmm").fit(paths, labels).summary_.held_out_by_group
