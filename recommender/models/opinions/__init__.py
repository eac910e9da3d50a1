"""Personal settings from profiles alone, for a profile set that comes without the data behind it.

The prior is an assumption about how people differ. It was not measured on real people.

A *situation* is a scenario without its level of the ordered factor. A person's *reach* in a situation is how many of
that factor's K levels, or *steps*, they allow, nearest first. Without an ordered factor K is 1, so a reach is 0 or 1.

A person has an *outlook*, which is one of the profiles or "this far and no further". They may also have an *opinion*
on each *topic*, such as "camera" or "all that is sensitive". An opinion caps their reach there or, rarely, lifts it:

    reach(s) = min(max(outlook(s), lifts of the topics that s is in), caps of the topics that s is in)

Take someone who lets the maker have their data (2), keeps pictures at home (1) and rules out suggestions (0):

                    no later use    suggestions
        fridge           2               0
        camera           1               0

A priori the outlook and the opinions are independent. An answer is the person's reach unless they slip.

    topics.py      the topics, and the chance of each opinion
    outlooks.py    the outlooks, and how often their people slip
    posterior.py   draws people who could have given some answers
    model.py       probabilities, and the worth of each question, from those people
"""
