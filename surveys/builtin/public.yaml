title: Devices around you
minutes: 10
domain: public
consent: |
  We study how people feel about devices that sense them in everyday places. You will read 14 short scenarios and say what you would do. There are no right or wrong opinions.

  Taking part is voluntary, and you can stop at any time. You must be 18 or older.

  [Researcher: add your name, your contact details, the payment, and your ethics approval here.]
debriefing: |
  Your answers help to design privacy settings that fit more people.
wording:
  neutral: If you could choose, what would you do about this?
  allow: Allow it
  deny: Reject it
  positive: Would you allow this?
  negative: Would you reject this?
pages:
  - key: introduction
    title: Devices around you
    text: More and more everyday things have sensors. Some are yours, and many belong to others. Each scenario says whose device it is, what it records, how often, where, and why.
  - key: situations  # Export columns are named after it, and scripts read those.
    kind: scenarios
    title: Scenario
    count: 14
    questions:
      - {key: risk, text: "How risky is this?", low: Very safe, high: Very risky, reverse: true}
      - {key: comfort, text: "How comfortable are you with this?", low: Very uncomfortable, high: Very comfortable}
      - {key: appropriateness, text: "How appropriate is this?", low: Very inappropriate, high: Very appropriate}
      - {key: attention, text: "To show that you are reading, please choose 6 here.", correct: 6, every: 6}
  - key: about_you
    title: About you
    questions:
      - {key: age, kind: number, text: "How old are you, in years?", minimum: 18, maximum: 120, required: false}
      - {key: gender, kind: single, text: "What is your gender?", required: false,
         options: [Woman, Man, Another gender, I would rather not say]}
      - {key: education, kind: single, text: "What is the highest level of education that you finished?",
         required: false, options: [Less than secondary school, Secondary school, Some college, Bachelor’s degree, A higher degree]}
