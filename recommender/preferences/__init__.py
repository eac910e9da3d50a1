"""One person's settings: how they start, change, decide and show.

What they are:

    saved.py, preferences.py    what is stored, and what that allows. Start reading here
    block_index.py              what the blocks deny
    verdicts.py                 the answer for one scenario

How they start:

    starting_settings.py        from a profile, or from a checklist's questions
    interview/                  from five questions
    imports.py                  from an export

How they change:

    choices.py, blocks.py       by a tap, and what it leaves blocked
    implied_blocks.py           what a broad tap leaves closed without having been told to
    waiting_questions.py        what devices have asked about
    teaching.py                 by answers to those
    change_effects.py           what a change opens and closes

How they show:

    maps/                       as a map
    summaries/                  in a person's words
    layers.py                   as screens of switches, with the notes of switch_overrides.py
    profile_cards.py, printout.py, settings_search.py, linked_data.py
"""
