# Automations judged in context, by the factors and the two kinds of violation of Saeidi et al. All of its words are
# Privet's own.
title: Automations in everyday situations
language: en
minutes: 10
consent: |
  We study when people mind what a smart home does by itself. You will read 16 short situations and say what you think of each. There are no right or wrong opinions.

  Taking part is voluntary, and you can stop at any time. You must be 18 or older.

  [Researcher: add your name, your contact details, the payment, and your ethics approval here.]
debriefing: |
  We varied the automation, the rooms, the time and who was there, to learn in which situations an automation is unwelcome.
domain:
  key: automations
  name: Automations in context
  sentence: "{trigger} {trigger_place}, and so {action} {action_place}. It is {time}. You are {owner}, and {visitor}."
  factors:
    - key: trigger
      label: What starts it
      levels:
        - {key: motion, label: Motion, phrase: a sensor notices movement}
        - {key: voice, label: A spoken command, phrase: someone speaks a command}
        - {key: door, label: A door, phrase: a door opens}
        - {key: message, label: An online message, phrase: a message arrives}
    - key: trigger_place
      label: Where it starts
      levels:
        - {key: living_room, label: Living room, phrase: in the living room}
        - {key: kitchen, label: Kitchen, phrase: in the kitchen}
        - {key: bedroom, label: Bedroom, phrase: in the bedroom}
        - {key: bathroom, label: Bathroom, phrase: in the bathroom}
        - {key: trusted_service, label: A trusted service, phrase: from an online service that you trust}
        - {key: unknown_service, label: An unknown service, phrase: from an online service that anyone can write to}
    - key: action
      label: What it does
      levels:
        - {key: light, label: Light, phrase: a light blinks}
        - {key: announcement, label: Announcement, phrase: a speaker announces it}
        - {key: camera, label: Camera, phrase: a camera starts recording}
        - {key: window, label: Window, phrase: a window unlocks}
        - {key: post, label: Online note, phrase: a note about it is saved}
    - key: action_place
      label: Where it acts
      levels:
        - {key: living_room, label: Living room, phrase: in the living room}
        - {key: kitchen, label: Kitchen, phrase: in the kitchen}
        - {key: bedroom, label: Bedroom, phrase: in the bedroom}
        - {key: bathroom, label: Bathroom, phrase: in the bathroom}
        - {key: private_page, label: A private page, phrase: on an online page that only you see}
        - {key: shared_page, label: A shared page, phrase: on an online page that others see too}
    - key: time
      label: Time of day
      levels:
        - {key: morning, label: Morning, phrase: morning}
        - {key: afternoon, label: Afternoon, phrase: afternoon}
        - {key: night, label: Night, phrase: night}
    - key: owner
      label: Where you are
      levels:
        - {key: awake, label: At home and awake, phrase: at home and awake}
        - {key: asleep, label: Asleep, phrase: at home and asleep}
        - {key: away, label: Away, phrase: away}
    - key: visitor
      label: Visitor
      levels:
        - {key: absent, label: No visitor, phrase: there is no visitor}
        - {key: present, label: A visitor, phrase: a visitor is in your home}
impossible:
  - {trigger: [motion, voice, door], trigger_place: [trusted_service, unknown_service]}
  - {trigger: [message], trigger_place: [living_room, kitchen, bedroom, bathroom]}
  - {action: [light, announcement, camera, window], action_place: [private_page, shared_page]}
  - {action: [post], action_place: [living_room, kitchen, bedroom, bathroom]}
  - {action: [camera], action_place: [bathroom]}
wording:
  neutral: Should the automation run in this situation?
  allow: Let it run
  deny: Stop it
pages:
  - key: introduction
    kind: comprehension
    title: Automations
    text: |
      An **automation** is a rule of a smart home: when one thing happens, the home does another. Imagine that each automation on the next pages is set up in your own home.

      An automation can be unwelcome in two ways:

      - It can **reveal** something to a person who should not know it.
      - It can give **control** of something to a person who should not have it.
    questions:
      - {key: understood, kind: single, shuffle: true, correct: It reveals something,
         text: "A speaker announces each time that you enter the bathroom, and a guest hears it. What does the automation do?",
         options: [It reveals something, It gives someone control, Neither]}
  - key: situations
    kind: scenarios
    title: Situation
    count: 16
    questions:
      - {key: secrecy, text: "How worried are you that this reveals something to the wrong person?", points: 5, reverse: true,
         low: Not worried, high: Very worried}
      - {key: integrity, text: "How worried are you that this gives the wrong person control?", points: 5, reverse: true,
         low: Not worried, high: Very worried}
      - {key: attention, text: "To show that you are reading, please choose 4 here.", points: 5, low: "", high: "", correct: 4, every: 7}
  - key: about_you
    title: About you
    questions:
      - {key: uses_automations, kind: single, text: "Have you ever set up an automation?", options: ["Yes", "No"]}
      - {key: age, kind: number, text: "How old are you, in years?", minimum: 18, maximum: 120, required: false}
