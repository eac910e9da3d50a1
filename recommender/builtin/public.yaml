domain:
  key: public
  name: Public spaces
  icon: building
  summary: What the devices around you may sense about you, whoever they belong to.
  credit: >-
    The cases follow chapter 4 of Yang He, “Recommending Privacy Settings for Internet-of-Things”,
    Clemson University, 2019.
  sentence: "{who} records {what}. This happens {persistence}, {where}, {reason}."
  question: "{where}, {who} records {what}. It does so {persistence}, {reason}. Is that OK?"
  factors:
    - key: who
      label: Whose device
      term: hasRecipient
      when: "{} is recording"
      participle: recorded by {}
      only: Only {} may record you
      levels:
        - {key: own_device, label: Your own device, phrase: your own device, icon: person, also: mine alexa siri smartwatch,
           help: "Something you own, such as your phone, watch or car."}
        - {key: friend, label: A friend’s device, phrase: a friend’s device, icon: heart, also: family neighbour,
           help: "Something a friend owns, such as their doorbell or glasses."}
        - {key: colleague, label: A colleague’s device, phrase: a colleague’s device, icon: people, also: coworker classmate,
           help: Something that belongs to a person you work or study with.}
        - {key: employer, label: Your employer’s device, phrase: your employer’s device, icon: briefcase, also: boss office workplace school,
           help: Equipment run by the place where you work or study.}
        - {key: business, label: A business’s device, phrase: a business’s device, icon: shop, also: companies store firm,
           help: "Equipment run by a shop, a restaurant or another company."}
        - {key: government, label: A government device, phrase: a government device, icon: building, also: police state council authorities,
           help: "Equipment run by the city, the police or another authority."}
        - {key: unknown, label: An unknown device, phrase: an unknown device, icon: question, also: stranger,
           help: You cannot tell who runs the device.}
    - key: what
      label: What it records
      term: hasPersonalData
      when: the device records {}
      unless: the device does not record {}
      levels:
        - {key: phone_id, also: bluetooth wifi, label: Phone ID itself, phrase: your phone’s ID, icon: phone, heading: Phone identifier, terms: {hasPersonalData: pd:DeviceBased},
           help: A number by which your phone can be told from others. Nothing more is worked out from it.}
        - {key: phone_id_identity, also: bluetooth wifi, label: Phone ID to tell who you are, phrase: your phone’s ID to tell who you are, icon: phone,
           heading: Phone identifier, terms: {hasPersonalData: pd:DeviceBased}, help: The device works out who you are from your phone’s ID.}
        - {key: location, also: GPS tracking, label: Location itself, phrase: your location, icon: pin, heading: Location, terms: {hasPersonalData: pd:Location},
           help: Where you are. Nothing more is worked out from it.}
        - {key: location_presence, also: GPS tracking, label: Location to tell that you are there, phrase: your location to tell that you are there, icon: pin,
           heading: Location, terms: {hasPersonalData: pd:Location}, help: The device works out that you are there from your location.}
        - {key: voice, also: microphone sound audio listen, sensitive: true, label: Voice itself, phrase: your voice, icon: microphone, heading: Voice,
           help: A recording of what you say. Nothing more is worked out from it.}
        - {key: voice_gender, also: microphone sound audio listen, sensitive: true, label: Voice to tell your gender, phrase: your voice to tell your gender, icon: microphone,
           heading: Voice, help: The device works out your gender from your voice.}
        - {key: voice_age, also: microphone sound audio listen, sensitive: true, label: Voice to tell your age, phrase: your voice to tell your age, icon: microphone,
           heading: Voice, help: The device works out your age from your voice.}
        - {key: voice_identity, also: microphone sound audio listen, sensitive: true, label: Voice to tell who you are, phrase: your voice to tell who you are, icon: microphone,
           heading: Voice, help: The device works out who you are from your voice.}
        - {key: voice_presence, also: microphone sound audio listen, sensitive: true, label: Voice to tell that you are there, phrase: your voice to tell that you are there, icon: microphone,
           heading: Voice, help: The device works out that you are there from your voice.}
        - {key: voice_mood, also: microphone sound audio listen, sensitive: true, label: Voice to tell your mood, phrase: your voice to tell your mood, icon: microphone,
           heading: Voice, help: The device works out your mood from your voice.}
        - {key: photo, also: camera face picture, sensitive: true, label: Photo itself, phrase: a photo of you, icon: camera, heading: Photo, terms: {hasPersonalData: pd:Picture},
           help: A picture of you. Nothing more is worked out from it.}
        - {key: photo_gender, also: camera face picture, sensitive: true, label: Photo to tell your gender, phrase: a photo of you to tell your gender, icon: camera,
           heading: Photo, terms: {hasPersonalData: pd:Picture}, help: The device works out your gender from a photo of you.}
        - {key: photo_age, also: camera face picture, sensitive: true, label: Photo to tell your age, phrase: a photo of you to tell your age, icon: camera,
           heading: Photo, terms: {hasPersonalData: pd:Picture}, help: The device works out your age from a photo of you.}
        - {key: photo_identity, also: camera face picture facial recognition, sensitive: true, label: Photo to tell who you are, phrase: a photo of you to tell who you are, icon: camera,
           heading: Photo, terms: {hasPersonalData: pd:Picture}, help: The device works out who you are from a photo of you.}
        - {key: photo_presence, also: camera face picture, sensitive: true, label: Photo to tell that you are there, phrase: a photo of you to tell that you are there, icon: camera,
           heading: Photo, terms: {hasPersonalData: pd:Picture}, help: The device works out that you are there from a photo of you.}
        - {key: photo_mood, also: camera face picture, sensitive: true, label: Photo to tell your mood, phrase: a photo of you to tell your mood, icon: camera,
           heading: Photo, terms: {hasPersonalData: pd:Picture}, help: The device works out your mood from a photo of you.}
        - {key: video, also: camera face picture film cctv doorbell surveillance, sensitive: true, label: Video itself, phrase: a video of you, icon: video, heading: Video,
           help: Moving pictures of you. Nothing more is worked out from it.}
        - {key: video_gender, also: camera face picture film cctv doorbell surveillance, sensitive: true, label: Video to tell your gender, phrase: a video of you to tell your gender, icon: video,
           heading: Video, help: The device works out your gender from a video of you.}
        - {key: video_age, also: camera face picture film cctv doorbell surveillance, sensitive: true, label: Video to tell your age, phrase: a video of you to tell your age, icon: video,
           heading: Video, help: The device works out your age from a video of you.}
        - {key: video_presence, also: camera face picture film cctv doorbell surveillance, sensitive: true, label: Video to tell that you are there, phrase: a video of you to tell that you are there, icon: video,
           heading: Video, help: The device works out that you are there from a video of you.}
        - {key: video_mood, also: camera face picture film cctv doorbell surveillance, sensitive: true, label: Video to tell your mood, phrase: a video of you to tell your mood, icon: video,
           heading: Video, help: The device works out your mood from a video of you.}
        - {key: video_looking_at, also: camera face picture film cctv doorbell surveillance, sensitive: true, label: Video to tell what you look at, phrase: a video of you to tell what you look at, icon: video,
           heading: Video, help: The device works out what you look at from a video of you.}
        - {key: gaze, also: camera eyes, label: Gaze itself, phrase: your gaze, icon: eye, heading: Gaze,
           help: How your eyes move. Nothing more is worked out from it.}
        - {key: gaze_looking_at, also: camera eyes, label: Gaze to tell what you look at, phrase: your gaze to tell what you look at, icon: eye,
           heading: Gaze, help: The device works out what you look at from your gaze.}
    - key: reason
      label: Reason
      term: hasPurpose
      when: it is {}
      unless: it is not {}
      participle: recorded {}
      levels:
        - {key: safety, label: Safety, phrase: for your safety, icon: shield, also: security emergency,
           help: "To protect you, for example by calling for help."}
        - {key: health, label: Health, phrase: for your health, icon: heart,
           help: "To look after your health, for example by noticing stress."}
        - {key: convenience, label: Convenience, phrase: for your convenience, icon: repeat,
           help: "To save you effort, for example by opening a door."}
        - {key: social, label: Social, phrase: for social reasons, icon: people,
           help: "To connect you with people, for example by saying who is near."}
        - {key: commercial, label: Commercial, phrase: for commercial reasons, icon: tag, also: ads adverts advertising advertisements marketing,
           help: "To sell something, for example by choosing adverts for you."}
        - {key: none, label: No reason given, phrase: with no reason given, icon: question, absent: true,
           help: The device does not say why.}
    - key: persistence
      label: How often
      term: hasFrequency
      when: it happens {}
      participle: recorded {}
      levels:
        - {key: once, label: Once, phrase: once, icon: clock, help: A single recording.,
           terms: {hasFrequency: dpv:SingularFrequency}}
        - {key: continuous, label: All the time, phrase: all the time, icon: repeat,
           help: It keeps recording while you are near., terms: {hasFrequency: dpv:ContinuousFrequency}}
    - key: where
      label: Place
      term: hasLocation
      when: you are {}
      participle: recorded {}
      levels:
        - {key: own_place, label: Your place, phrase: at your place, icon: home, help: Your own home.}
        - {key: other_place, label: Someone else’s place, phrase: at someone else’s place, icon: door,
           help: Another person’s home.}
        - {key: semi_public, label: A shop or restaurant, phrase: in a shop or restaurant, icon: shop,
           help: A private place that is open to the public.}
        - {key: public, label: The street, phrase: in the street, icon: pin, help: A place that is open to all.}
  everyday:
    - {who: [own_device], reason: [convenience], where: [own_place], what: [voice_identity], persistence: [once]}
    - {who: [own_device], reason: [convenience], where: [own_place, public],
       what: [location, location_presence, voice, voice_identity, photo_identity, video_presence, gaze_looking_at]}
    - {who: [own_device], reason: [health], where: [own_place], what: [voice_mood, photo_mood, video_mood, gaze]}
    - {who: [own_device], reason: [safety], where: [own_place, public], what: [location, voice, photo_identity, video]}
    - {who: [own_device], reason: [commercial, social, none], where: [public], what: [phone_id, location]}
    - {who: [friend, colleague], reason: [social], where: [other_place, semi_public],
       what: [phone_id_identity, location, location_presence, voice, photo, photo_identity, video]}
    - {who: [friend, colleague], reason: [safety, convenience], where: [other_place],
       what: [phone_id_identity, voice_identity, photo_identity, video, video_presence]}
    - {who: [employer], reason: [safety, convenience], where: [other_place, semi_public],
       what: [phone_id_identity, location_presence, voice_identity, photo_identity, video_presence]}
    - {who: [business], reason: [commercial], where: [semi_public],
       what: [phone_id, phone_id_identity, location_presence, voice_mood, photo_age, photo_gender, video_looking_at,
              gaze_looking_at]}
    - {who: [business], reason: [safety, convenience], where: [semi_public],
       what: [phone_id_identity, location_presence, voice, photo_identity, video]}
    - {who: [government], reason: [safety, none], where: [public],
       what: [phone_id, phone_id_identity, location, voice, photo_identity, video]}
    - {who: [unknown], reason: [none, commercial], where: [semi_public, public],
       what: [phone_id, location, voice, photo, video]}
  layouts:
    - key: layers
      label: Layers
      sections:
        - {key: devices, label: Devices near you, factors: [who, what, reason, persistence],
           help: Choose whose devices may record you. Open one to choose what it may record and why.}
  map:
    rows:
      factor: what
      bands:
        - {label: Phone ID, noun: your phone’s ID, icon: phone, levels: [phone_id, phone_id_identity]}
        - {label: Location, noun: your location, icon: pin, levels: [location, location_presence]}
        - {label: Voice, noun: your voice, icon: microphone,
           levels: [voice, voice_gender, voice_age, voice_identity, voice_presence, voice_mood]}
        - {label: Photo, noun: photos of you, icon: camera,
           levels: [photo, photo_gender, photo_age, photo_identity, photo_presence, photo_mood]}
        - {label: Video, noun: video of you, icon: video,
           levels: [video, video_gender, video_age, video_presence, video_mood, video_looking_at]}
        - {label: Gaze, noun: your gaze, icon: eye, levels: [gaze, gaze_looking_at]}
    columns:
      factor: who
      bands:
        - {label: Mine, noun: your own devices, icon: person, levels: [own_device]}
        - {label: Friends, noun: acquaintances, icon: people, levels: [friend, colleague]}
        - {label: Business, noun: companies, icon: shop, levels: [employer, business]}
        - {label: Official, noun: the government, icon: building, levels: [government]}
        - {label: Unknown, noun: unknown devices, icon: question, levels: [unknown]}
  features:
    - {label: Unlocking your devices by face, needs: {who: [own_device], what: [photo_identity]}}
    - {label: A voice assistant that knows you, needs: {who: [own_device], what: [voice_identity]}}
    - {label: Finding friends nearby, needs: {who: [friend], what: [location, location_presence], reason: [social]}}
    - {label: Doors at work that know you, needs: {who: [employer], what: [phone_id_identity, photo_identity]}}
    - {label: Offers in shops, needs: {who: [business], reason: [commercial]}}
    - {label: Safety services of the city, needs: {who: [government], reason: [safety]}}

# Branches that the source does not print, or that depend on the place, deny.
profile_sets:
  - key: fit
    name: Three profiles
    origin: >-
      Learned from the decisions of 200 people by Yang He, “Recommending Privacy Settings for
      Internet-of-Things”, Clemson University, 2019, Figure 4.6.
    profiles:
      - {key: deny-all, name: Block everything, people: 74, rules: []}
      - key: own-devices
        name: Only my own devices
        people: 77
        rules:
          - who: [own_device]
            what: [phone_id, phone_id_identity, location_presence, voice_gender, voice_age, voice_identity,
                   voice_presence, voice_mood, photo, photo_identity, video_age, video_mood, gaze_looking_at]
      - key: limited
        name: People and places I know
        people: 49
        rules:
          - {who: [own_device, friend, business, employer]}
          - {who: [colleague], reason: [safety, social, convenience]}
  - key: smart-default
    name: One smart default
    origin: >-
      Learned from the decisions of 200 people by Yang He, “Recommending Privacy Settings for
      Internet-of-Things”, Clemson University, 2019, Figure 4.2 and Table 4.4.
    profiles:
      - key: smart-default
        name: Smart default
        rules:
          - who: [own_device]
            what: [phone_id, phone_id_identity, voice_identity, voice_presence, voice_mood, photo_identity, video_mood]
          - {who: [own_device], what: [location_presence], reason: [safety, commercial, health, none]}
          - {who: [own_device], what: [video_looking_at], persistence: [once]}
          - {who: [own_device], what: [gaze_looking_at], reason: [safety, convenience, health, none]}
