"""What a run starts from: a base pipeline, a model, and the pipeline that it will replace."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from spacy.language import Language

from .. import artifact
from ..errors import TempbootError
from ..lang.locale import locale_of, own_rules
from ..lang.tags import read_tag
from ..patterns.rule_file import check_label
from ..patterns.rules import DEFAULT_LABEL, RuleSet, merge_classes, subtract_classes
from ..patterns.tagger import Tagger
from ..pipeline.loading import blank_pipeline, load_pipeline
from .assembly import model_of, open_base
from .saving import Destination
from .task import Model
from .upgrade.model import has_old_grammar, upgrade_model

BUNDLED = "bundled"
"""The rules that ship for the language if it has any, and else as `CLDR`."""
CLDR = "cldr"
"""Only what CLDR knows of the language."""
SCRATCH = "scratch"
NAMED_STARTS = (BUNDLED, CLDR, SCRATCH)


@dataclass(frozen=True)
class Setup:
    nlp: Language
    """The base pipeline."""
    model: Model
    upgraded: bool
    """Whether the model was brought onto the current grammar."""
    destination: Destination
    replaced: Language | None
    """The pipeline that is at the output when the run starts."""

    @property
    def identity(self) -> str:
        return repr((self.destination.lang, self.destination.base, self.nlp.vocab.vectors.shape))

    def reader(self, rules: RuleSet) -> Language:
        """Parsing is by far the slowest step, so the corpus gets it only if some rule needs it."""
        if (
            self.nlp.pipe_names
            and not _needs_annotation(rules)
            and not _own_rules_need_annotation(self.replaced)
        ):
            return blank_pipeline(self.destination.lang)
        return self.nlp


def set_up(
    output: Path,
    start: str | None,
    base: str | None,
    lang: str | None,
    labels: Collection[str],
    labelled: bool,
) -> Setup:
    lang = lang and read_tag(lang).code
    for label in sorted(labels):
        check_label(label)
    folder = Path(start) if start and start not in NAMED_STARTS else None
    replaced = load_pipeline(output) if (output / "config.cfg").exists() else None
    in_place = replaced and folder and folder.resolve() == output.resolve()
    started_from = replaced if in_place else load_pipeline(folder) if folder else None
    # The earlier pipeline may have the tagger or parser that its user's rules need.
    annotates = _own_rules_need_annotation(replaced)
    base = base or (start if folder else str(output) if annotates else None)
    nlp = open_base(base, lang, labelled)
    code = nlp.lang or "xx"
    if started_from and started_from.lang != code:
        raise TempbootError(f"{start} is a pipeline for {started_from.lang}, not for {code}.")
    if replaced:
        _check_replaceable(replaced, output, nlp, bool(lang), annotates)
    model = model_of(started_from) if started_from else _named_start(start, code, labels)
    upgraded = has_old_grammar(model.rules, code)
    destination = Destination(output, folder, base, code, labelled)
    return Setup(nlp, upgrade_model(model) if upgraded else model, upgraded, destination, replaced)


def _check_replaceable(
    replaced: Language, output: Path, nlp: Language, language_given: bool, annotates: bool
) -> None:
    """A forgotten option must not put a broken or foreign pipeline in the place of a working one."""
    if replaced.lang != nlp.lang and not language_given:
        raise TempbootError(
            f"{output} is a pipeline for {replaced.lang}. Give --lang {replaced.lang} to retrain it, or "
            f"--lang {nlp.lang} to replace it."
        )
    if annotates and not nlp.pipe_names:
        raise TempbootError(
            f"The corrections in {output} need lemmas, tags, chunks or entities. Give --base, as in "
            "--base en_core_web_sm."
        )


def _needs_annotation(rules: RuleSet) -> bool:
    return bool(Tagger(rules).matcher.layers)


def _own_rules_need_annotation(nlp: Language | None) -> bool:
    return nlp is not None and _needs_annotation(model_of(nlp).rules.with_rules(()))


def _named_start(start: str | None, lang: str, labels: Collection[str]) -> Model:
    """By default, time expressions start from all that is known of the language, which may be nothing."""
    if start == CLDR:
        return Model(locale_of(lang).rules)
    if start == BUNDLED or (start is None and DEFAULT_LABEL in labels and _is_known(lang)):
        soft = artifact.bundled_soft(lang)
        return Model(artifact.bundled_rules(lang), soft if soft.scorers else None)
    return Model()


def _is_known(lang: str) -> bool:
    return (artifact.BUNDLED / lang).is_dir() or own_rules(lang) is not None


def with_written_rules(model: Model, paths: Sequence[Path]) -> Model:
    """The files' lines rank with the learned rules, ahead of the model's. `off` removes a rule or member."""
    rules, written = model.rules, RuleSet()
    for path in paths:
        stated = artifact.parse_corrections(artifact.read_text(path), str(path), rules)
        written = written.with_rules(written.rules + stated.rules)
        classes = subtract_classes(merge_classes(rules.classes, stated.added_members), stated.removed_members)
        rules = replace(rules, classes=classes).with_rules(
            rule for rule in written.rules + rules.rules if rule.id not in stated.disabled
        )
        written = written.with_rules(rule for rule in written.rules if rule.id not in stated.disabled)
    return (
        model._replace(rules=rules, soft=model.soft and replace(model.soft, rules=rules)) if paths else model
    )
