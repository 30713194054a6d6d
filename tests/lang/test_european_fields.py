"""The fields beyond `value`, from the same sentences in each bundled European language."""

import pytest

from spacy_tempboot import extract

LANGUAGES = ("de", "nl", "es", "fr", "it", "pt")


def in_each_language(*texts):
    return pytest.mark.parametrize(("lang", "text"), [*zip(LANGUAGES, texts, strict=True)], ids=LANGUAGES)


def last_span(lang, text):
    return extract(text, dct="2024-03-13", lang=lang)[-1]


@in_each_language(
    "Die Entlassung erfolgte am 4. März 2024. Kontrolle zwei Wochen nach der Entlassung.",
    "Het ontslag was op 4 maart 2024. Controle twee weken na ontslag.",
    "El alta fue el 4 de marzo de 2024. Control a las dos semanas del alta.",
    "La sortie a eu lieu le 4 mars 2024. Contrôle deux semaines après la sortie.",
    "La dimissione è avvenuta il 4 marzo 2024. Controllo a due settimane dalla dimissione.",
    "A alta foi em 4 de março de 2024. Consulta duas semanas após a alta.",
)
def test_a_length_counts_from_an_event_that_the_text_dates(lang, text):
    span = last_span(lang, text)
    assert (span["offset"], span["when"], span["basis"]) == ("P2W", "2024-03-18", "counted")


@in_each_language(
    "Am vierten postoperativen Tag stand er auf.",
    "Op de vierde postoperatieve dag liep hij weer.",
    "Al cuarto día postoperatorio caminaba.",
    "Au quatrième jour postopératoire, il marchait.",
    "In quarta giornata postoperatoria camminava.",
    "No quarto dia de pós-operatório já andava.",
)
def test_a_postoperative_day_counts_from_the_surgery(lang, text):
    span = last_span(lang, text)
    assert (span["anchor"], span["offset"]) == ("surgery", "P4D")


@in_each_language(
    "Unterzeichnet am 1. Februar 2024. Zahlbar binnen dreißig (30) Tagen nach Unterzeichnung.",
    "Ondertekend op 1 februari 2024. Te betalen binnen dertig (30) dagen na ondertekening.",
    "Firmado el 1 de febrero de 2024. Se pagará dentro de los treinta (30) días siguientes a la firma.",
    "Signé le 1er février 2024. Payable dans les trente (30) jours suivant la signature.",
    "Firmato il 1° febbraio 2024. Da pagare entro 30 (trenta) giorni dalla firma.",
    "Assinado em 1 de fevereiro de 2024. A pagar no prazo de 30 (trinta) dias a contar da assinatura.",
)
def test_a_deadline_is_a_limit_with_a_date(lang, text):
    span = last_span(lang, text)
    assert (span["mod"], span["when"]) == ("EQUAL_OR_LESS", "2024-03-02")


@in_each_language(
    "Wir liefern in 5 Werktagen.",
    "We leveren over 5 werkdagen.",
    "Entregamos dentro de 5 días hábiles.",
    "Nous livrons dans 5 jours ouvrés.",
    "Consegniamo tra 5 giorni lavorativi.",
    "Entregamos daqui a 5 dias úteis.",
)
def test_business_days_skip_the_weekend(lang, text):
    assert last_span(lang, text)["value"] == "2024-03-20"


@in_each_language(
    "Das Geschäftsjahr endet am 30. September. Es geht um das dritte Quartal des Geschäftsjahres 2024.",
    "Het boekjaar eindigt op 30 september. Het gaat om het derde kwartaal van boekjaar 2024.",
    "El ejercicio fiscal termina el 30 de septiembre. Es el tercer trimestre del ejercicio 2024.",
    "L'exercice se termine le 30 septembre. Voici le troisième trimestre de l'exercice 2024.",
    "L'esercizio si chiude il 30 settembre. Ecco il terzo trimestre dell'esercizio 2024.",
    "O ano fiscal termina em 30 de setembro. É o terceiro trimestre do ano fiscal de 2024.",
)
def test_a_fiscal_quarter_follows_the_year_end_in_the_text(lang, text):
    assert last_span(lang, text)["begins"].startswith("2024-04-01")


@in_each_language(
    "Wir treffen uns jeden zweiten Dienstag um 15 Uhr.",
    "We zien elkaar om de week op dinsdag om 15 uur.",
    "Nos vemos cada dos martes a las 3.",
    "On se voit un mardi sur deux à 15h.",
    "Ci vediamo un martedì sì e uno no alle 15.",
    "Nos vemos a cada duas semanas na terça-feira às 15h.",
)
def test_a_series_keeps_its_interval_weekday_and_time(lang, text):
    assert last_span(lang, text)["rrule"].startswith("FREQ=WEEKLY;INTERVAL=2;BYDAY=TU;BYHOUR=15")


@in_each_language(
    "Der Chor probt jeden 2. Freitag.",
    "Het koor repeteert om de vrijdag.",
    "El coro ensaya los viernes alternos.",
    "La chorale répète tous les deux vendredis.",
    "Il coro prova a venerdì alterni.",
    "O coral ensaia sexta sim, sexta não.",
)
def test_every_other_weekday_has_an_interval_of_two(lang, text):
    assert last_span(lang, text)["rrule"] == "FREQ=WEEKLY;INTERVAL=2;BYDAY=FR"


@in_each_language(
    "Jeden Werktag außer freitags um 9 Uhr.",
    "Elke werkdag behalve vrijdag om 9 uur.",
    "Cada día laborable excepto el viernes a las 9.",
    "Les jours ouvrés sauf le vendredi à 9h.",
    "Ogni giorno feriale tranne il venerdì alle 9.",
    "Todos os dias úteis exceto sexta-feira às 9h.",
)
def test_a_series_leaves_out_its_exception(lang, text):
    assert last_span(lang, text)["rrule"].startswith("FREQ=WEEKLY;BYDAY=MO,TU,WE,TH;BYHOUR=9")


@in_each_language(
    "Das Meeting ist morgen von 14 bis 15:30 Uhr.",
    "De vergadering is morgen van 14 tot 15.30 uur.",
    "La reunión es mañana de 14 a 15:30.",
    "La réunion est demain de 14h à 15h30.",
    "La riunione è domani dalle 14 alle 15.30.",
    "A reunião é amanhã das 14h às 15h30.",
)
def test_a_range_has_an_interval(lang, text):
    assert [*last_span(lang, text)["interval"]] == ["2024-03-14T14:00:00", "2024-03-14T15:30:00"]


@in_each_language(
    "Der Anruf ist morgen um 9 Uhr New Yorker Zeit und dauert 45 Minuten.",
    "De call is morgen om 9 uur New Yorkse tijd en duurt 45 minuten.",
    "La llamada es mañana a las 9, hora de Nueva York, y dura 45 minutos.",
    "L'appel est demain à 9h, heure de New York, et dure 45 minutes.",
    "La chiamata è domani alle 9, ora di New York, e dura 45 minuti.",
    "A chamada é amanhã às 9h, horário de Nova York, e dura 45 minutos.",
)
def test_a_start_with_a_length_keeps_the_zone_of_its_city(lang, text):
    assert [*last_span(lang, text)["interval"]] == ["2024-03-14T09:00:00-04:00", "2024-03-14T09:45:00-04:00"]
