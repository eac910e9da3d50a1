"""Ask the questions that tell most about a person, and turn their answers into settings.

An interview keeps no state: each call is given all that the person has said so far.

    interviews.py        `Interview`, which joins the others. Start reading here
    questions.py         a question, its steps, and the replies
    question_pool.py     what may be asked
    question_choice.py   what to ask next
    question_order.py    what cannot wait, and what would be repetitive
    question_wording.py  how to put it
    leanings.py          what a model makes of the answers, for each scenario
    sensitive_data.py    what no guess may allow
    few_answers.py       what no guess may allow yet
    guesses.py           from there to a few rules
    unsure_spots.py      what is most worth a second look
"""
