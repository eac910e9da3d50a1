"""Names in five languages, and the kinds that they give. A question mark stands for a doubtful guess."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smarthome.home.devices import guess_device, load_catalogue
from smarthome.home.kind_rules import load_rules
from smarthome.home.name_words import find_meanings, load_words

KINDS_BY_NAME = {
    "stove": """switch.stove switch.kitchen_range switch.fan_oven switch.induction_hob switch.oven_plug climate.oven
        switch.herd switch.backofen_steckdose switch.induktionskochfeld switch.kuechenherd switch.fornuis
        switch.backofen_vorheizen
        switch.inductiekookplaat switch.four switch.prise_du_four switch.plaques_de_cuisson switch.cuisiniere
        switch.horno switch.enchufe_vitroceramica switch.placa_de_induccion""",
    "stove?": "switch.range switch.ofen switch.estufa switch.gas_burner",
    "heater": """switch.space_heater switch.office_heater_plug switch.electric_blanket_left switch.iron switch.sauna
        switch.heizluefter switch.buegeleisen switch.elektrische_deken switch.chauffage_d_appoint switch.calefactor
        switch.chauffage_d_appoint_soufflant climate.space_heater fan.heizluefter light.heater_plug
        switch.gas_fireplace""",
    "heater?": """switch.garage_heater switch.kachel climate.office_heater light.study_heater switch.fireplace""",
    "garage": """cover.garage cover.garage_door_left cover.driveway_gate cover.garage_roller_door switch.garage_opener
        button.garage_door input_button.open_gate switch.side_gate cover.garagentor button.hoftor_oeffnen
        cover.einfahrtstor cover.garagedeur button.poort_openen cover.porte_du_garage switch.portail
        cover.puerta_garaje button.abrir_porton""",
    "garage?": "switch.garage cover.door_2",
    "lock": """lock.front_door lock.nuki lock.haustuer lock.voordeur lock.serrure lock.cerradura lock.laundry_room_door
        lock.smart_lock lock.keypad_lock lock.nuki_hub_lock
        lock.garage_side_door lock.utility_door_lock switch.door_strike button.front_door_unlatch switch.turoffner
        button.tueroeffner switch.deuropener switch.gache button.ouvrir_porte switch.abrepuertas""",
    "lock?": "lock.herbie_doors switch.buzzer button.front_door",
    "car": """lock.car_doors lock.tesla_lock cover.frunk cover.volvo_windows binary_sensor.car_door_open lock.auto
        lock.fahrzeug_verriegelung device_tracker.auto lock.voiture device_tracker.coche cover.kofferbak
        cover.herbie_charging_port cover.herbie_chargeport cover.herbie_charge_lid cover.herbie_ladeanschluss
        cover.herbie_laadpoort cover.herbie_trappe_de_recharge cover.herbie_puerto_de_carga""",
    "blinds": """cover.patio_door_blinds cover.bedroom cover.garage_window_shade cover.rollladen_kueche
        cover.wohnzimmerrollo cover.terrassentuer_jalousie cover.rolluik_achterdeur cover.volet_porte_fenetre
        cover.persiana_salon""",
    "blinds?": "cover.shelly_3",
    "camera": """camera.hall camera.front_room camera.nursery switch.living_room_camera camera.wohnzimmer
        camera.woonkamer camera.chambre camera.dormitorio switch.kamera_flur_aufnahme""",
    "camera?": "camera.c200 camera.garage switch.camera_power",
    "outdoor_camera": """camera.front camera.driveway image.doorbell_person switch.garden_camera_recording
        camera.haustuer camera.haustur camera.gartenkamera camera.voordeur camera.achtertuin camera.jardin
        camera.bins camera.parked_car camera.portail camera.terraza switch.porch_cam_motion_detection""",
    "outdoor_camera?": "camera.entrance",
    "picture": """camera.rain_radar camera.vacuum_map camera.octoprint image.guest_wifi_qr camera.wetterkarte
        camera.buienradar camera.carte_aspirateur camera.mapa image.album""",
    "privacy_switch": """switch.camera_privacy_mode switch.kamera_privatmodus switch.camera_salon_mode_prive
        switch.modo_privacidad switch.woonkamer_privacy""",
    "outdoor_privacy_switch": "switch.driveway_privacy_mode switch.gartenkamera_privatsphaere",
    "door": """binary_sensor.front_door binary_sensor.patio_door_contact binary_sensor.bedroom_balcony_door
        binary_sensor.haustuer binary_sensor.terrassentur binary_sensor.achterdeur binary_sensor.porte_d_entree
        binary_sensor.bedroom_slider binary_sensor.conservatory_door binary_sensor.schiebetuer
        binary_sensor.puerta_principal binary_sensor.puerta_terraza""",
    "inner_door": """binary_sensor.main_bedroom_door binary_sensor.badezimmertuer binary_sensor.slaapkamerdeur
        binary_sensor.shower_sliding_door binary_sensor.porte_chambre binary_sensor.puerta_bano""",
    "some_door?": "binary_sensor.door_window_sensor_4 binary_sensor.kitchen_door binary_sensor.tuer_fenster_kontakt",
    "window": """binary_sensor.office_window binary_sensor.kuechenfenster binary_sensor.zolderraam
        binary_sensor.fenetre_salon binary_sensor.ventana_cocina""",
    "smoke": """binary_sensor.hall_smoke binary_sensor.rauchmelder_flur binary_sensor.rookmelder
        binary_sensor.detecteur_de_fumee binary_sensor.detector_de_humo binary_sensor.unnamed_cd12_smoke
        binary_sensor.dryer_smoke binary_sensor.rauchmelder_3d_drucker binary_sensor.boiler_room_smoke
        binary_sensor.server_smoke binary_sensor.shed_smoke_detector binary_sensor.hall_fire""",
    "co": "binary_sensor.boiler_carbon_monoxide binary_sensor.dryer_co",
    "leak": """binary_sensor.sink_leak binary_sensor.wassermelder binary_sensor.fuite_cave binary_sensor.fuga_agua
        binary_sensor.washer_water_leak binary_sensor.lekkage_wasmachine binary_sensor.fridge_moisture
        binary_sensor.waschmaschine_wasseralarm binary_sensor.fuite_lave_linge binary_sensor.fuga_lavadora
        binary_sensor.washer_hose_leak binary_sensor.water_leak_alert binary_sensor.dishwasher_water_sensor""",
    "motion": """binary_sensor.front_door_motion binary_sensor.office_presence binary_sensor.bewegungsmelder_flur
        binary_sensor.beweging_hal binary_sensor.presence_salon binary_sensor.movimiento_pasillo""",
    "water_valve": """valve.main switch.water_shutoff switch.hauptwasserventil valve.hoofdkraan
        switch.vanne_eau valve.llave_de_paso""",
    "sprinkler": "switch.fire_sprinkler switch.loeschanlage",
    "keypad": "event.front_door_keypad event.doorbell_fingerprint event.fingerabdruck sensor.digicode event.huella",
    "light": """switch.garage_light switch.oven_light switch.garagenlicht switch.garage_verlichting
        switch.lumiere_garage switch.luz_garaje switch.gate_lamp switch.camera_status_led""",
    "person": "person.kim device_tracker.kims_iphone device_tracker.kim device_tracker.handy_von_kim",
    "phone": "device_tracker.kitchen_ipad sensor.pixel_battery_level",
    "somebody_home": """input_boolean.somebody_home binary_sensor.anyone_is_at_home group.family zone.home
        input_boolean.jemand_zuhause input_boolean.anwesenheit input_boolean.iemand_thuis
        input_boolean.maison_occupee input_boolean.alguien_en_casa""",
    "nobody_home": """input_boolean.away_mode input_boolean.no_one_home input_boolean.abwesend
        input_boolean.niemand_thuis input_boolean.maison_vide input_boolean.casa_vacia input_boolean.modo_ausente""",
    "home_sign": "input_boolean.everyone_home input_boolean.alle_zuhause",
    "holiday": """input_boolean.vacation_mode input_boolean.urlaubsmodus input_boolean.vakantiemodus
        input_boolean.mode_vacances input_boolean.modo_vacaciones""",
    "visitor": """input_boolean.guest_mode input_boolean.cleaner_present input_boolean.gaestemodus input_boolean.oppas
        input_boolean.mode_invites input_boolean.modo_invitados""",
    "sleep": """input_boolean.sleep_mode input_boolean.night_mode input_boolean.schlafmodus input_boolean.slaapstand
        input_boolean.mode_nuit input_boolean.modo_dormir""",
    "in_bed": "binary_sensor.bed_occupancy binary_sensor.bett_belegt binary_sensor.presence_lit",
    "mode": "input_select.house_mode input_select.hausmodus input_select.mode_maison input_select.modo_casa",
    "proximity": "input_boolean.nearly_home proximity.home sensor.home_nearest_distance",
    "sensor": """device_tracker.dog_collar device_tracker.living_room_tv device_tracker.schluessel
        binary_sensor.front_door_battery binary_sensor.oven_door binary_sensor.mailbox_door
        binary_sensor.briefkasten_tuer binary_sensor.fire_tv binary_sensor.holiday sensor.co2 sensor.stromverbrauch
        device_tracker.hall_smoke_detector sensor.fire_risk binary_sensor.turn_signal binary_sensor.trv_window
        binary_sensor.gas_leak binary_sensor.plant_moisture binary_sensor.flood_light binary_sensor.outside_smoke""",
    "other": """switch.pool_temp_range switch.wifi_range_extender switch.cooker_hood switch.range_hood switch.oven_timer
        switch.oven_child_lock switch.slow_cooker switch.pellet_stove switch.outlet_four switch.dunstabzugshaube
        switch.kaminofen lock.washer_child_lock lock.cat_flap lock.kindersicherung lock.gun_safe
        switch.garden_sprinkler valve.gartenbewaesserung switch.arrosage valve.gas switch.water_heater
        switch.pool_heater switch.engine_block_heater switch.central_heating switch.floor_heater switch.sauna_fan
        switch.garage_door_auto_close button.close_garage button.garage_door_restart switch.gateway switch.monitor
        switch.motor switch.camera_notifications cover.chicken_coop_door cover.pool_cover
        input_boolean.work_at_home input_boolean.away_lights input_boolean.holiday_lights input_boolean.baby_asleep
        input_boolean.presence_simulation input_boolean.kitchen_occupied
        input_boolean.google_home switch.speaker_night_mode""",
}


@pytest.mark.parametrize("expected", KINDS_BY_NAME)
def test_a_name_gives_its_kind(expected):
    wrong = {}
    for entity in KINDS_BY_NAME[expected].split():
        device = guess_device(entity)
        found = f"{device.kind}?" if device.is_doubtful else device.kind
        if found != expected:
            wrong[entity] = found
    assert wrong == {}


@pytest.mark.parametrize(
    ("room", "names"),
    [
        ("outside", "porch garten tuin jardin terraza"),
        ("bathroom", "bathroom gaestebad badkamer salle_de_bains bano"),
        ("bedroom", "bedroom schlafzimmer slaapkamer chambre dormitorio"),
        ("kitchen", "kitchen kueche kuche keuken cuisine cocina"),
        ("living_room", "lounge wohnzimmer woonkamer sejour salon"),
        ("other_room", "office flur zolder couloir pasillo"),
    ],
)
def test_a_name_gives_its_room(room, names):
    assert {guess_device(f"light.{name}").room for name in names.split()} == {room}


def test_every_spelling_of_a_name_means_the_same():
    spellings = ["Garagentür", "garagentuer", "garagentur", "GARAGEN-TÜR"]
    assert {find_meanings(name) for name in spellings} == {find_meanings("porte du garage")}


def test_rules_and_questions_name_only_kinds_and_meanings_that_exist():
    words = load_words()
    meanings = {*words.meanings, *words.broader, *words.platforms}
    meanings.update(["person", "someone", "unknown", "unknowns"])
    for rule in load_rules().rules:
        assert rule.kind in load_catalogue().kinds_by_key
        for meaning in rule.allowed | rule.forbidden:
            prefix, _colon, rest = meaning.rpartition(":")
            assert prefix in ("class", "use") or rest in meanings, meaning
    asked_about = {question.kind for question in load_catalogue().questions}
    assert {rule.kind for rule in load_rules().rules if rule.is_doubtful} <= asked_about
    for question in load_catalogue().questions:
        assert set(question.answers) <= load_catalogue().kinds_by_key.keys()


@settings(max_examples=60, derandomize=True)
@given(
    st.sampled_from(["switch", "cover", "camera", "made_up"]), st.lists(st.sampled_from(sorted(load_words().phrases)))
)
def test_any_heap_of_words_gets_a_kind_and_a_room(domain, words):
    device = guess_device(f"{domain}.{''.join(words)}")
    assert device.kind in load_catalogue().kinds_by_key
    assert device.room in {room.key for room in load_catalogue().rooms}
