"""JSON exports hold to the schema that is written beside them."""

import json

import pytest
from jsonschema import ValidationError
from jsonschema.validators import validator_for


@pytest.fixture
def export(evochamber, tmp_path):
    def run(playbook):
        evochamber(f"export {playbook} --out p.json")
        document, schema = (json.loads((tmp_path / name).read_bytes()) for name in ("p.json", "p.schema.json"))
        validator_for(schema).check_schema(schema)
        return document, validator_for(schema)(schema)

    return run


def test_a_playbook_with_the_whole_vocabulary_is_valid(export, scenes):
    document, schema = export(scenes / "python.toml")
    schema.validate(document)
    kinds = {validator["type"] for preset in document["presets"] for validator in preset["validators"]}
    assert kinds == {"value", "caster", "attribute", "unit", "trait"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda document: document.pop("defaults"),
        lambda document: document["defaults"][0].update({"for": "nobody"}),
        lambda document: document["presets"][0].update(sort="random"),
        lambda document: document["presets"][0]["validators"][0].update(operator="About"),
        lambda document: document["presets"][0]["validators"][0].update(value="50"),
    ],
)
def test_a_stock_preset_is_valid_until_it_is_spoilt(export, spoil):
    document, schema = export("TargetSquishies")
    schema.validate(document)
    spoil(document)
    with pytest.raises(ValidationError):
        schema.validate(document)
