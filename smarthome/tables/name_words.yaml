# What the words in a name mean, in English, German, Dutch, French and Spanish. `kind_rules.yaml` builds on the meanings.
# Accents, `ue` for ü and plurals need no entry, nor does a compound whose parts have one. A phrase outranks its words.
skipped: the, a, is, are, at, of, for, s, my, our, der, die, das, ist, im, am, vom, de, het, een, la, le, les, l, d, du, des,
  est, au, el, los, las, del, en, esta, we, da, er, hay

meanings:
  # Words that add nothing to a name.
  filler: sensor, binary, input, boolean, bool, select, dropdown, helper, flag, template, group, contact, state, status, current,
    active, on, in, main, virtual, detected, detector, detection, zustand, aktiv, gruppe, kontakt, melder, actief, groep, capteur,
    detecteur, etat, actif, groupe, estado, activo, grupo, contacto, v, electric, elektro, elektrisch, electrique, electrico,
    number, anzahl, aantal, nombre, staying
  mode: mode, modus, betriebsart, stand, modo
  privet: privet

  # Places.
  outside: outdoor, stellplatz, outside, exterior, external, porch, garden, drive, driveway, yard, backyard, frontyard, courtyard, patio,
    terrace, balcony, street, lawn, deck, carport, parking, gazebo, roof, alley, shed, barn, veranda, aussen, draussen, garten,
    hof, einfahrt, auffahrt, zufahrt, terrasse, terrassen, balkon, strasse, schuppen, buiten, tuin, oprit, terras, straat, schuur,
    exterieur, exterieure, dehors, jardin, cour, allee, balcon, rue, terraza, calle, porche, afuera
  front: front, back, rear, side, vorne, vorder, hinten, hinter, voor, achter, zij, avant, arriere, devant, frontal, delantera,
    trasera, lateral
  entrance: entry, entrance, eingang, entree, ingang, entrada
  bathroom: bathroom, bath, toilet, shower, wc, loo, restroom, powder room, ensuite, bad, badezimmer, dusche, badkamer, douche,
    salle de bain, salle d eau, toilette, bano, aseo, ducha
  bedroom: bedroom, bed room, bedside, nursery, guest room, master, schlafzimmer, kinderzimmer, gastezimmer, slaapkamer, kinderkamer,
    babykamer, logeerkamer, chambre, dormitorio, habitacion, recamara
  kitchen: kitchen, dining, kuche, esszimmer, keuken, eetkamer, cuisine, salle a manger, cocina, comedor
  living_room: living, livingroom, living room, family room, front room, sitting room, lounge, couch, sofa, den, wohnzimmer, stube,
    woonkamer, huiskamer, salon, sejour, sala, sala de estar
  other_room: indoor, inside, interior, internal, room, hall, hallway, corridor, foyer, landing, stairs, upstairs, downstairs, office,
    study, basement, cellar, attic, loft, laundry, utility, playroom, mudroom, sunroom, gym, pantry, innen, zimmer, raum, flur,
    diele, treppe, treppenhaus, buro, arbeitszimmer, keller, dachboden, binnen, kamer, hal, gang, overloop, kantoor,
    kelder, zolder, bijkeuken, interieur, interieure, couloir, bureau, cave, grenier, buanderie, cellier, escalier, etage, salle,
    pasillo, oficina, despacho, sotano, recibidor, escalera, cuarto
  garage: garage, garaje, cochera, gdo, ratgdo, ratgdov, myq
  pool: pool, spa, hot tub, hottub, jacuzzi, whirlpool, sauna, pond, aquarium, schwimmbad, teich, zwembad, vijver, piscine, piscina

  # Ways in.
  door: door, tur, ture, deur, porte, puerta, slider
  sliding: sliding, slider, schiebe, schuif, coulissante, corredera
  conservatory: conservatory, wintergarten, serre
  doors: doors, turen, deuren, portieres, puertas
  outer_door: front door, frontdoor, back door, backdoor, main door, side door, door to outside, haustur, wohnungstur, hintertur,
    voordeur, achterdeur, schuifpui, porte principale, porte fenetre, baie vitree, puerta principal
  gate: gate, tor, hoftor, rolltor, schiebetor, sektionaltor, schuifpoort,
    poort, hek, portail, porton, cancela, verja, barrier, schranke, slagboom
  window: window, skylight, velux, fenster, dachfenster, raam, ramen, dakraam, fenetre, ventana, ventanal
  opening: opening, openclose, open close, ouverture, apertura, offnung
  opener: opener, strike, buzzer, release, offner, ouvre, portero
  door_opener: tursummer, turdrucker, gache, abrepuertas
  opens: open, toggle, trigger, pulse, impulse, impuls, relay, motor, offnen, auf, relais, antrieb, openen, ouvrir, impulsion, abrir, rele
  unlocks: unlock, unlatch, buzz, entriegeln, aufschliessen, aufsperren, ontgrendel, ontgrendelen, deverrouiller, desbloquear
  closes: close, shut, stop, schliessen, zu, sluit, sluiten, dicht, fermer, fermeture, cerrar
  closed: closed, zu, geschlossen, dicht, gesloten, ferme, fermee, cerrada, cerrado
  lock: lock, deadbolt, schloss, slot, serrure, verrou, cerradura
  child_lock: child lock, childlock, child safety, key lock, keylock, button lock, panel lock, control lock, lock remote,
    remote lock, lockout, kindersicherung, tastensperre, kinderslot, securite enfant, verrouillage enfant, bloqueo infantil
  keypad: keypad, fingerprint, finger, pin code, pinpad, access code, codeschloss, tastenfeld, fingerabdruck, codepaneel,
    vingerafdruk, digicode, clavier, empreinte, teclado, huella
  doorbell: doorbell, door bell, ding, klingel, turklingel, deurbel, sonnette, timbre, videoportero, intercom, interphone
  blinds: blind, shade, curtain, shutter, awning, drape, roller, rollo, rollladen, rolladen, jalousie, raffstore, markise, vorhang,
    gardine, rolluik, gordijn, zonwering, zonnescherm, jaloezie, volet, rideau, store, persiana, cortina, toldo, estor
  furniture: closet, cupboard, cabinet, wardrobe, drawer, mailbox, letterbox, postbox, parcel, safe, locker, desk, schrank, schublade,
    briefkasten, tresor, kast, brievenbus, kluis, placard, armoire, tiroir, boite aux lettres, armario, cajon, buzon

  # Safety.
  alarm_system: security system, security alarm, house alarm, home alarm, burglar alarm, alarm system, alarm armed, alarmanlage,
    alarmsysteem, inbraakalarm, alarme maison, systeme d alarme, alarma casa, sistema de alarma
  siren: siren, sirene, sirena
  smoke: smoke, smoke alert, fire alarm, rauch, rauchmelder, brandmelder, feuermelder, rook, fumee, humo
  fire: fire, feuer, brand, incendie, incendio  # Also in the names of tablets, hearths and forecasts.
  co: co, carbon monoxide, kohlenmonoxid, koolmonoxide, monoxyde, monoxido
  glass: glass break, glassbreak, glass breaking, broken glass, glass sensor, glasbruch, glasbreuk, bris de verre, bris de vitre,
    rotura de cristal
  glass_alone: glass
  leak: leak, leaking, leakage, leak alert, leak warning, flood, flooding, flooded, water alarm, water detector, water detected,
    leck, leckage, wassermelder, wassersensor, wasseralarm, wasserschaden, wasseraustritt, uberschwemmung, lek, lekkage, waterlek,
    watermelder, wateralarm, wateroverlast, fuite, inondation, degat des eaux, detecteur d eau, fuga, inundacion, detector de agua
  moisture: moisture, water sensor, watersensor, capteur d eau, sensor de agua  # Also of soil, and of a tank.
  motion: motion, motion detection, bewegungserkennung, bewegingsdetectie, detection de mouvement, deteccion de movimiento,
    movement, pir, activity, mmwave, radar, line crossing, bewegung, beweging, mouvement, movimiento
  sprinkler: sprinkler, sprinkleranlage
  suppression: suppression, loschanlage, blusinstallatie, extinction incendie, rociador
  water: water, wasser, eau, agua
  valve: valve, shutoff, shut off, supply, mains, ventil, hahn, klep, kraan, afsluiter, vanne, electrovanne, valvula, llave
  chief: main, haupt, hoofd, principal, principale, general
  main_water: water main, shutoff valve, shut off valve, main valve, main water, hauptwasser, haupthahn, hoofdkraan, arrivee d eau, llave de paso
  irrigation: irrigation, watering, drip, hose, zone, plant, flower, greenhouse, bewasserung, rasen, beet, sproeier, beregening,
    irrigatie, arrosage, riego, aspersor
  gas: gas, gaz
  purifier: purifier, air cleaner, air filter, ventilation, luftreiniger, luftung, luchtreiniger, ventilatie, purificateur, vmc,
    purificador, ventilacion

  # Cameras.
  camera: camera, cam, webcam, ipcam, cctv, kamera, camara, babyphone, babyfoon, baby monitor, amcrest, arlo, dahua, ezviz, foscam,
    frigate, hikvision, reolink, wyzecam
  privacy: privacy, private, lens mask, privat, privatsphare, datenschutz, privatmodus, prive, privee, confidentialite, privacidad, privado
  films: recording, surveillance, aufnahme, aufzeichnung, videouberwachung, opname, enregistrement, grabacion, vigilancia
  records: record, detect, motion detection, snapshot, stream, streaming, bewegungserkennung, uberwachung, bewegingsdetectie,
    detection de mouvement, deteccion de movimiento
  power: power, enable, enabled, poe, strom, stroom, alimentation, encendido
  microphone: mic, microphone, mute, record audio, mikrofon, microfoon, microfono
  picture: map, radar, weather, forecast, satellite, chart, graph, qr, qrcode, avatar, artwork, album, cover art, poster, thumbnail,
    logo, screenshot, wallpaper, traffic, meteogram, floorplan, karte, wetter, regenradar, kaart, weer, buienradar, carte, meteo,
    mapa, tiempo

  # Appliances and other things.
  stove: stove, stovetop, oven, fan oven, cooktop, cook top, cooker, hob, hotplate, range cooker, herd, herdplatte, backofen, kochfeld,
    kochplatte, ceranfeld, induktionsfeld, fornuis, kookplaat, cuisiniere, plaque de cuisson, table de cuisson, plaque induction,
    plaque a induction, gaziniere, horno, vitroceramica, vitro, fogon, placa de induccion, placa de cocina, cocina electrica
  perhaps_stove: range, burner, induction, ofen, induktion, inductie, plaque, estufa, placa, induccion, encimera
  four: four  # An oven in French.
  numbered: relay, outlet, channel, socket, port, gang, plug, switch, button, push button
  plug: plug, outlet, socket, smart, steckdose, stecker, schalter, stekker, stopcontact, schakelaar, prise, interrupteur, enchufe,
    interruptor
  hood: hood, extractor, exhaust, vent, dunstabzug, haube, abzug, afzuigkap, afzuiging, hotte, campana
  fan: fan, lufter, ventilator, ventilateur, ventilador
  light: light, lighting, lamp, led, bulb, spot, spotlight, floodlight, nightlight, night light, backlight, dimmer, strip, sconce,
    chandelier, licht, lampe, leuchte, beleuchtung, strahler, verlichting, lumiere, eclairage, plafonnier, luz, luces, lampara, foco
  heating: heat, heating, boiler, radiator, thermostat, climate, hvac, ac, aircon, furnace, preset, trv,
    heizung, heizen, heizkorper, klima, verwarming, thermostaat, airco, chauffage, radiateur, chaudiere, climatisation,
    calefaccion, caldera, termostato
  heater: heater, heizer, kachel, calentador
  portable_heater: space heater, portable heater, fan heater, heater fan, oil heater, electric heater, ceramic heater, infrared heater,
    patio heater, oil radiator, heizlufter, heizstrahler, heizgerat, olradiator, straalkachel, ventilatorkachel, elektrische kachel,
    bijverwarming, chauffage d appoint, chauffage soufflant, radiateur d appoint, radiateur soufflant, calefactor, estufa electrica, brasero
  hot_appliance: blanket, heating pad, heat pad, heated mattress, bed warmer, iron, straightener, heizdecke, warmedecke, heizkissen,
    bugeleisen, glatteisen, lotkolben, deken, warmtedeken, strijkijzer, stijltang, couverture chauffante, fer a repasser, lisseur,
    manta, plancha
  sauna: sauna
  built_in: immersion, tank, floor, underfloor, central, towel, engine, block, seat, steering, pipe, gutter, frost, terrarium
  fireplace: fireplace, wood, pellet, log, kamin, holz, kachelofen, hout, haard, bois, cheminee, lena, chimenea
  washer: washing, washer, dryer, waschmaschine, trockner, wasmachine, droger, lave linge, seche linge, machine a laver, lavadora, secadora
  fridge: fridge, refrigerator, freezer, kuhlschrank, gefrierschrank, koelkast, vriezer, frigo, refrigerateur, congelateur, nevera,
    frigorifico, congelador
  printer: printer, octoprint, drucker, imprimante, impresora
  printer_3d: 3d, octoprint, prusa, bambu, klipper, ender
  appliance: dishwasher, microwave, microwave oven, kettle, coffee, slow cooker, rice cooker, pump, compressor, humidifier,
    dehumidifier, charger, spulmaschine, geschirrspuler, mikrowelle, kaffee, pumpe, vaatwasser, magnetron, koffie, pomp,
    lave vaisselle, micro onde, pompe, lavavajillas, microondas, bomba
  vacuum: vacuum, robovac, roomba, roborock, valetudo, mower, staubsauger, saugroboter, mahroboter, stofzuiger, aspirateur, aspiradora
  speaker: echo, alexa, google, nest, sonos, speaker, assistant, homepod, lautsprecher, enceinte, altavoz
  machine: ap, access point, pi, rpi, raspberry, vm, kodi,
    tv, television, projector, screen, display, monitor, kiosk, nas, router, gateway, hub, bridge, pc, desktop, computer, server,
    xbox, playstation, nintendo, chromecast, roku, esp, wifi, extender, fernseher, rechner, leinwand, ordinateur, ordenador
  phone: phone, iphone, pixel, galaxy, oneplus, android, mobile, cell, smartphone, watch, handy, telefon, telefoon, mobiel, telephone,
    portable, movil, telefono, celular
  tablet: tablet, ipad, laptop, macbook, notebook, kindle, tablette
  belonging: key, wallet, bag, backpack, luggage, bike, bicycle, bin, schlussel, fahrrad, sleutel, fiets, cle, velo, llaves, bici
  bin: bin, trash, garbage, mulltonne, kliko, poubelle, basura
  detector: sensor, detector, beacon, melder, capteur, detecteur
  pet: dog, cat, pet, collar, litter, coop, chicken, flap, hund, katze, huhner, klappe, hond, kat, kippen, kattenluik, chien, chat,
    chatiere, poulailler, perro, gato, gallinero
  car: car, vehicle, truck, ev, motorcycle, tesla, model 3, model x, model y, audi, bmw, ford, honda, hyundai, jeep, kia, mazda,
    mercedes, nissan, peugeot, polestar, porsche, renault, rivian, skoda, subaru, toyota, volkswagen, volvo, vw, wallbox, fahrzeug,
    voertuig, voiture, vehicule, coche, vehiculo
  auto: auto  # A car, or short for automatic.
  car_part: odometer, mileage, trunk, frunk, tailgate, bonnet, sunroof, tyre, tire, charge cable, sentry, fuel,
    charge port, chargeport, charger port, charging port, charge door, charger door, charging door, charge flap, charging flap,
    driver door, driver window, vent windows, passenger, valet, speed limit,
    kilometerstand, kofferraum, heckklappe, reifendruck, ladeklappe, ladeanschluss, ladeport, kofferbak, achterklep, laadpoort,
    oplaadpoort, laadklep, kilometrage, trappe de charge, trappe de recharge, port de charge, port de recharge, maletero,
    puerto de carga, tapa de carga
  charging: charge, charging, cable, plugged in, ladekabel, laadkabel

  # Settings and readings, which are about a thing and are not the thing.
  setting: automation, automatic, automatically, auto close, auto lock, autolock, auto off, override, disable, disabled, manual, manually,
    notify, notification, notified, alert, warning, reminder, announce, announcement, announced, timer, schedule, delay, snooze, simulation,
    simulator, simulate, self test, leak test, dynamic range, range extension,
    indicator, beep, sound, volume, chime, sabbath, sensitivity, restart, reboot, reset, identify, learn,
    calibrate, calibration, firmware, refresh, sync, ftp, email, push, overlay, watermark, osd, flip, infrared, ir, night vision, wiper,
    autofocus, autotracking, ptz, dnd, do not disturb, automatik, automatisch, benachrichtigung, meldung, erinnerung, melding,
    simulatie, automatique, automatisation, minuterie, rappel, automatico, notificacion, aviso, temporizador, simulacion
  reading: battery, tamper, signal, linkquality, rssi, connectivity, connected, online, offline, update, temperature, temp, humidity,
    illuminance, lux, voltage, energy, problem, fault, error, obstruction, last, recently, duration, count, batterie, akku, temperatur, batterij,
    temperatuur, bateria, temperatura, co2, consumption, verbrauch, verbruik, consommation, consumo, open window
  work: work, working, workday, school, commuting, arbeit, homeoffice, home office, schule, werk, thuiswerken, travail, teletravail,
    ecole, trabajo
  near: near, nearly, almost, approaching, coming, arriving, heading, far, fast, bijna, presque, casi
  distance: distance, direction of travel, proximity, entfernung, afstand, distancia
  nearest: nearest

  # People, and where they are.
  somebody: somebody, someone, some one, anybody, anyone, any one, any, jemand, iemand, quelqu un, quelquun, alguien
  each: everybody, everyone, all, alle, iedereen, tous, tout le monde, todos
  everybody: all devices, people, persons, family, household, residents, occupants, familie, bewohner, personen, gezin, bewoners,
    famille, habitants, personnes, familia, personas
  nobody: nobody, no one, noone, empty, vacant, unoccupied, niemand, keiner, leer, leeg, personne, vide, inoccupe, nadie, vacia, vacio
  human: person, personne, persoon, persona, human, face, tracker
  home: home, house, apartment, flat, zuhause, zu hause, daheim, haus, wohnung, thuis, huis, woning, maison, domicile, logement, casa, hogar
  present: presence, present, occupied, occupancy, anwesend, anwesenheit, prasenz, belegt, aanwezig, aanwezigheid, bezet, occupe, occupee,
    occupation, presente, presencia, ocupado, ocupada, ocupacion
  location: location, whereabouts, standort, locatie, localisation, emplacement, ubicacion
  arrived: arrived, arrival, angekommen, aangekomen, arrive, arrivee, recien llegado, llegada
  away: away, not home, absent, absence, gone, out, abwesend, abwesenheit, unterwegs, weg, ausser haus, nicht zuhause, nicht zu hause,
    afwezig, afwezigheid, niet thuis, sorti, absente, ausente, ausencia, fuera, fuera de casa
  left: just left, leaving, gegangen, vertrokken, parti, depart, saliendo
  vacation: vacation, on holiday, holiday mode, extended away, away extended, long away, travel, travelling, traveling, trip, urlaub,
    verreist, vakantie, vacances, absence prolongee, vacaciones, viaje
  holiday: holiday, ferien  # Often only a day off.
  visitor: guest, visitor, cleaner, housekeeper, maid, sitter, babysitter, housesitter, cat sit, dog walker, nanny, gast, gaste, besuch,
    besucher, putzfrau, putzhilfe, gasten, bezoek, logee, oppas, schoonmaker, schoonmaakster, invite, visiteur, nounou,
    femme de menage, invitado, visita, huesped
  company: party, dinner, movie, cinema, entertainment, cooking, kino, feest, fete, fiesta
  sleep: sleep, sleeping, asleep, in bed, bedtime, bed time, goodnight, good night, schlaf, schlafen, schlaft, schlafenszeit, nachtruhe, gute nacht,
    slaap, slapen, slaapt, bedtijd, welterusten, sommeil, dodo, dort, endormi, coucher, bonne nuit, dormir, dormido, durmiendo, sueno,
    buenas noches
  bed: bed, in bed, mattress, bett, matratze, matras, lit, cama
  night: night, nighttime, night time, nacht, nuit, noche, nocturno
  awake: awake, wake, wach, wakker, reveille, despierto
  child: baby, kid, child, children, toddler, nap, kind, kinder, kinderen, bebe, enfant

# Whatever has one of the meanings on the right has that on the left too.
broader:
  indoors: bathroom bedroom kitchen living_room other_room conservatory
  place: indoors outside front entrance garage pool
  heating: fireplace heater portable_heater
  appliance: hot_appliance
  records: films
  smoke: fire
  leak: moisture
  everybody: each
  door: doors outer_door door_opener
  opener: door_opener
  way_in: door gate
  household_appliance: stove hood washer fridge printer printer_3d appliance vacuum
  thing: household_appliance light fan heating purifier machine speaker tablet belonging pet car blinds furniture camera irrigation water
  aside: setting reading child_lock

# What an integration says of all its entities. Those that are not part of Home Assistant itself are widely used.
platforms:
  car: abrp audiconnect bmw_connected_drive fordpass ituran kia_uvo lojack mazda mbapi2020 myskoda nissan_leaf polestar_api renault skoda
    starline subaru tesla tesla_custom tesla_fleet teslemetry tessie toyota volkswagencarnet volvo volvooncall easee keba wallbox zaptec
  pet: litterrobot petkit surepetcare tractive
  picture: aemet buienradar collection_image devolo_home_network environment_canada fritz fyta habitica indi_allsky irm_kmi
    playstation_network smhi steam_online stookwijzer threema trafikverket_camera unifi vodafone_station xbox
  vacuum: dreame_vacuum ecovacs neato roborock roomba xiaomi_cloud_map_extractor
  printer_3d: bambu_lab dremel_3d_printer moonraker octoprint prusalink
  doorbell: doorbird skybell
  irrigation: bhyve hydrawise opensprinkler rachio rainbird rainmachine
  main_water: flo phyn
  setting: adaptive_lighting circadian_lighting presence_simulation scheduler
  phone: mobile_app
  distance: proximity
  estimate: bayesian
  clock: tod sun workday
