# How plausible routines and sequences of events are, in the shape of Helion's two studies (sections 7.1 and 7.2).
# The examples are invented, and no model made them. Put your own in their place, and name their sources as the levels.
title: What happens in a smart home
language: en
minutes: 6
consent: |
  We study which smart home routines seem reasonable to people. You will rate some short routines and sequences of events. There are no right or wrong opinions.

  Taking part is voluntary, and you can stop at any time. You must be 18 or older.

  [Researcher: add your name, your contact details, the payment, and your ethics approval here.]
debriefing: |
  The routines and sequences came from different sources. We compare how reasonable those of each source seem.
domain:
  key: routines
  name: Routines
  factors:
    - key: source
      label: Source
      levels:
        - {key: usual, label: Written to be usual}
        - {key: unusual, label: Written to be unusual}
pages:
  - key: introduction
    title: Routines
    text: A **routine** is a rule of a smart home. When one thing happens, the home does another. Please judge whether somebody could reasonably want each one, even if you would not.
  - key: routines
    kind: scenarios
    title: Routine
    decision: false
    vignettes:
      - {key: hall_light, levels: {source: usual}, text: "When the front door opens after dark, turn on the hall light."}
      - {key: lock_up, levels: {source: usual}, text: "When everyone has left, lock the doors."}
      - {key: kettle, levels: {source: usual}, text: "When the alarm clock rings, switch on the kettle."}
      - {key: heating_off, levels: {source: usual}, text: "When a window opens, turn down the heating."}
      - {key: leak, levels: {source: usual}, text: "When a water leak is found, close the main valve."}
      - {key: blinds, levels: {source: usual}, text: "When the TV comes on in daylight, lower the blinds."}
      - {key: oven_away, levels: {source: unusual}, text: "When everyone has left, heat up the oven."}
      - {key: garage_toast, levels: {source: unusual}, text: "When the toaster finishes, open the garage."}
      - {key: smoke_music, levels: {source: unusual}, text: "When smoke is found, play quiet music."}
      - {key: rain_sprinkler, levels: {source: unusual}, text: "When it starts to rain, water the lawn."}
      - {key: night_vacuum, levels: {source: unusual}, text: "When you fall asleep, start the vacuum cleaner in the bedroom."}
      - {key: fridge_unlock, levels: {source: unusual}, text: "When the refrigerator opens, unlock the back door."}
    questions:
      - &reasonable
        key: reasonable
        text: This seems reasonable for a home.
        points: 4
        options: [Strongly disagree, Somewhat disagree, Somewhat agree, Strongly agree]
  - key: sequences
    kind: scenarios
    title: Sequence
    text: These things happen one after another, in one home.
    decision: false
    vignettes:
      - {key: waking, levels: {source: usual}, text: "1. The alarm clock rings.\n2. The blinds go up.\n3. The coffee maker starts."}
      - {key: arriving, levels: {source: usual}, text: "1. The front door unlocks.\n2. The burglar alarm is switched off.\n3. The heating comes on."}
      - {key: bedtime, levels: {source: usual}, text: "1. The TV goes off.\n2. The doors lock.\n3. The lights go out."}
      - {key: waking_oddly, levels: {source: unusual}, text: "1. The alarm clock rings.\n2. The garage opens.\n3. The freezer is switched off."}
      - {key: leaving_oddly, levels: {source: unusual}, text: "1. Everyone leaves.\n2. The shower starts.\n3. The windows open."}
      - {key: bedtime_oddly, levels: {source: unusual}, text: "1. The lights go out.\n2. The front door unlocks.\n3. The cameras go off."}
    questions:
      - *reasonable
  - key: remarks
    title: Your remarks
    questions:
      - {key: remark, kind: text, text: "Was anything missing that would have made a routine more reasonable?", required: false}
