title: Decisions in a smart home
minutes: 15
domain: household
consent: |
  We study how people feel about smart home devices. You will read 13 short scenarios and say what you would do. There are no right or wrong opinions.

  Taking part is voluntary, and you can stop at any time. You must be 18 or older.

  [Researcher: add your name, your contact details, the payment, and your ethics approval here.]
debriefing: |
  We varied how the question was worded and which answer was selected at first, to learn how much that sways people’s choices.
conditions:
  - {key: framing, levels: [positive, negative, neutral]}
  - {key: default, levels: [allow, deny, none]}
pages:
  - key: introduction
    kind: comprehension
    title: Smart homes
    text: |
      A smart home has devices such as a TV, lights or a refrigerator that are connected to each other. One device can use what another one senses: the lights may come on when a camera sees you walk in.

      The data can stay in your home, be kept on the maker’s server, or also be shared with other companies. It may be used again later, for example to recommend services to you.
    questions:
      - {key: understood_devices, kind: single, text: "According to the text, what can one smart device do?",
         options: [Use what another device senses, Only work by itself, Repair other devices],
         correct: Use what another device senses}
      - {key: understood_storage, kind: single, text: "According to the text, where can the data be kept?",
         options: [Only in your home, "In your home, with the maker, or with other companies too", Nowhere],
         correct: "In your home, with the maker, or with other companies too"}
  - key: situations  # Export columns are named after it, and scripts read those.
    kind: scenarios
    title: Scenario
    text: Imagine that you own these devices and use them every day.
    count: 12
    questions:
      - {key: risk, text: "How risky is this?", low: Very safe, high: Very risky, reverse: true}
      - {key: appropriateness, text: "How appropriate is this?", low: Very inappropriate, high: Very appropriate}
      - {key: comfort, text: "How comfortable are you with this?", low: Very uncomfortable, high: Very comfortable}
      - {key: expectedness, text: "How expected is this?", low: Very unexpected, high: Very expected}
      - {key: usefulness, text: "How useful is this?", low: Not useful at all, high: Very useful}
      - {key: why_risk, kind: text, text: "What could go wrong, if anything?", every: 4, required: false}
      - {key: why_useful, kind: text, text: "What would it be good for, if anything?", every: 4, required: false}
      - {key: attention, text: "To show that you are reading, please choose 2 here.", correct: 2, every: 5}
  - key: control
    title: One more scenario
    text: You can use your {controller} to control your {controlled}.
    fill:
      controller: &devices [security system, refrigerator, heating and cooling, washing machine, lighting, voice assistant, TV, alarm clock]
      controlled: *devices
    questions:
      - {key: control_decision, kind: decision}
      - {key: control_risk, text: "How risky is this?", low: Very safe, high: Very risky, reverse: true}
      - {key: control_appropriateness, text: "How appropriate is this?", low: Very inappropriate, high: Very appropriate}
      - {key: control_comfort, text: "How comfortable are you with this?", low: Very uncomfortable, high: Very comfortable}
      - {key: control_expectedness, text: "How expected is this?", low: Very unexpected, high: Very expected}
      - {key: control_usefulness, text: "How useful is this?", low: Not useful at all, high: Very useful}
  - key: about_you
    title: About you
    questions:
      - {key: age, kind: number, text: "How old are you, in years?", minimum: 18, maximum: 120, required: false}
      - {key: gender, kind: single, text: "What is your gender?", required: false,
         options: [Woman, Man, Another gender, I would rather not say]}
      - {key: education, kind: single, text: "What is the highest level of education that you finished?",
         required: false, options: [Less than secondary school, Secondary school, Some college, Bachelor’s degree, A higher degree]}
