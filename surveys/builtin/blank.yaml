title: A new study
language: en
minutes: 5
consent: |
  Taking part is voluntary, and you can stop at any time. You must be 18 or older.

  [Researcher: add your name, your contact details, the payment, and your ethics approval here.]
pages:
  - key: introduction
    title: Introduction
    text: There are no right or wrong opinions.
