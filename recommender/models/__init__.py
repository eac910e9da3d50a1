"""What learning yields: ways to get from a person's answers to their decisions. Nothing here needs numba.

    Model                  interface.py         decides, advises, and says which question is worth asking
      ProfileModel         profile_model.py     puts a person in one profile, by naive Bayes
        AttitudeModel      attitude_model.py    does so by their ratings
        ChecklistModel     checklist_model.py   puts them in one subprofile for each group of items

advice.py has the rule for when to ask the person in place of deciding.
The models of the methods `personal` and `compact` are in `recommender.personal`.
"""
