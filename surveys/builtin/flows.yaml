# A contextual-integrity survey, in the shape of Apthorpe et al. 2018. All of its words are Privet's own.
title: Where data from the home may go
language: en
minutes: 8
consent: |
  We study which ways of passing on data from home devices people find acceptable. You will read about one device, and rate some short statements about it. There are no right or wrong opinions.

  Taking part is voluntary, and you can stop at any time. You must be 18 or older.

  [Researcher: add your name, your contact details, the payment, and your ethics approval here.]
debriefing: |
  Other people were asked about other devices and other data. We compare the ratings to learn what makes passing on data acceptable.
watch: {pasting: true, leaving_tab: true, equal_text: true}
domain:
  key: flows
  name: Data flows at home
  sentence: "{sender} records {attribute}, and passes this on to {recipient} {principle}."
  factors:
    - key: sender
      label: Device
      levels:
        - {key: thermostat, label: Thermostat, phrase: your thermostat}
        - {key: speaker, label: Smart speaker, phrase: your smart speaker}
        - {key: camera, label: Indoor camera, phrase: your indoor camera}
        - {key: watch, label: Fitness watch, phrase: your fitness watch}
        - {key: tv, label: TV, phrase: your TV}
    - key: attribute
      label: Data
      levels:
        - {key: usage, label: Times of use, phrase: when you use it}
        - {key: presence, label: Being at home, phrase: when you are at home}
        - {key: sleep, label: Sleep, phrase: when you sleep}
        - {key: sound, label: Sound, phrase: what is said near it}
        - {key: video, label: Video, phrase: video of you}
    - key: recipient
      label: Recipient
      levels:
        - {key: maker, label: Maker, phrase: the company that made it}
        - {key: family, label: Family, phrase: your close family}
        - {key: doctor, label: Doctor, phrase: your doctor}
        - {key: insurer, label: Insurer, phrase: your insurer}
        - {key: internet_provider, label: Internet provider, phrase: your internet provider}
        - {key: police, label: Police, phrase: the police}
    - key: principle
      label: Condition
      levels:
        - {key: none, label: No condition}
        - {key: consent, label: With consent, phrase: if you have agreed to it}
        - {key: notice, label: With notice, phrase: if you are told each time}
        - {key: anonymous, label: Anonymous, phrase: if it cannot be traced to you}
        - {key: emergency, label: In an emergency, phrase: if someone is in danger}
        - {key: deleted, label: Deleted soon, phrase: if it is deleted within a day}
        - {key: kept, label: Kept for good, phrase: if it is kept for good}
        - {key: advertising, label: For advertising, phrase: if it is used to choose advertisements}
impossible:
  - {sender: [thermostat], attribute: [sound, video]}
  - {sender: [speaker, watch], attribute: [video]}
conditions:
  - {key: sender}
  - {key: attribute}
baseline: {principle: none}
pages:
  - key: introduction
    kind: comprehension
    title: Devices at home
    text: |
      Many devices at home are connected to the internet. They record things, and can pass on what they record.

      Imagine that you own the device on the next pages, and use it every day. We ask how **acceptable** you would find each case, and not how likely it is.
    questions:
      - {key: understood, kind: single, text: "What will you be asked about each case?", shuffle: true,
         options: [How acceptable it is, How likely it is, How expensive it is], correct: How acceptable it is}
  - key: recipients
    kind: scenarios
    title: Who gets the data
    decision: false
    rows: recipient
    only: {principle: [none]}
    questions:
      - &acceptability
        key: acceptability
        text: How acceptable is this in each case?
        points: 5
        options: [Not at all acceptable, Rather not acceptable, Undecided, Rather acceptable, Fully acceptable]
        not_applicable: Makes no sense
  - key: conditions
    kind: scenarios
    title: On what condition
    decision: false
    rows: principle
    questions:
      - *acceptability
      - {key: attention, text: "To show that you are reading, please choose 1 or 2 here.", points: 5, low: "", high: "",
         correct: [1, 2], every: 4}
  - key: your_devices
    title: Your devices
    questions:
      - {key: owns, kind: single, text: "Do you have any connected devices at home, other than phones and computers?",
         options: ["Yes", "No", I am not sure]}
      - {key: reasons, kind: text, text: "What mattered most to you in your ratings?", required: false}
  - key: about_you
    title: About you
    questions:
      - {key: device_count, kind: number, text: "About how many connected devices do you have?", minimum: 1, maximum: 500,
         required: false, when: {owns: "Yes"}}
      - {key: age, kind: number, text: "How old are you, in years?", minimum: 18, maximum: 120, required: false}
      - {key: gender, kind: single, text: "What is your gender?", required: false,
         options: [Woman, Man, Another gender, I would rather not say]}
