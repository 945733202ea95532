"""The places that the Open-Meteo stand-in knows. Coordinates and populations are approximate."""

from dataclasses import dataclass

# name|region=abbreviation|country|code|latitude|longitude|zone|population|kind|language=other name,...
_TABLE = """
Minsk|Minsk City|Belarus|BY|53.9|27.57|Europe/Minsk|1742124|PPLC|ru=Минск,be=Мінск
Osaka|Osaka|Japan|JP|34.69|135.5|Asia/Tokyo|2592413|PPLA|ja=大阪市
Bergen|Vestland|Norway|NO|60.39|5.32|Europe/Oslo|213585|PPLA|
Cairo|Cairo|Egypt|EG|30.06|31.25|Africa/Cairo|9606916|PPLC|ar=القاهرة
Quito|Pichincha|Ecuador|EC|-0.23|-78.52|America/Guayaquil|1399814|PPLC|
Tallinn|Harjumaa|Estonia|EE|59.44|24.75|Europe/Tallinn|394024|PPLC|
Porto|Porto|Portugal|PT|41.15|-8.61|Europe/Lisbon|249633|PPLA|
Porto Alegre|Rio Grande do Sul|Brazil|BR|-30.03|-51.23|America/Sao_Paulo|1372741|PPLA|
Accra|Greater Accra|Ghana|GH|5.56|-0.2|Africa/Accra|1963264|PPLC|
Hanoi|Hanoi|Vietnam|VN|21.02|105.84|Asia/Bangkok|8053663|PPLC|vi=Hà Nội
Auckland|Auckland|New Zealand|NZ|-36.85|174.76|Pacific/Auckland|417910|PPLA|
Lima|Lima Province|Peru|PE|-12.04|-77.03|America/Lima|7737002|PPLC|
Riga|Riga|Latvia|LV|56.95|24.11|Europe/Riga|742572|PPLC|ru=Рига
Moscow|Moscow|Russia|RU|55.75|37.62|Europe/Moscow|10381222|PPLC|ru=Москва
Saint Petersburg|St.-Petersburg|Russia|RU|59.94|30.31|Europe/Moscow|5351935|PPLA|ru=Санкт-Петербург
Kyiv|Kyiv City|Ukraine|UA|50.45|30.52|Europe/Kyiv|2797553|PPLC|uk=Київ,ru=Киев,=Kiev
Tokyo|Tokyo|Japan|JP|35.69|139.69|Asia/Tokyo|8336599|PPLC|ja=東京都
Beijing|Beijing|China|CN|39.91|116.4|Asia/Shanghai|18960744|PPLC|zh=北京市
Berlin|Land Berlin|Germany|DE|52.52|13.41|Europe/Berlin|3426354|PPLC|ru=Берлин
Munich|Bavaria|Germany|DE|48.14|11.58|Europe/Berlin|1260391|PPLA|de=München
Warsaw|Masovia|Poland|PL|52.23|21.01|Europe/Warsaw|1702139|PPLC|pl=Warszawa
Warszawa|Ohio=OH|United States|US|41.45|-81.64|America/New_York|0|PPLX|
Paris|Île-de-France|France|FR|48.85|2.35|Europe/Paris|2138551|PPLC|ru=Париж
Paris|Texas=TX|United States|US|33.66|-95.56|America/Chicago|24782|PPLA2|
Texas City|Texas=TX|United States|US|29.38|-94.9|America/Chicago|47618|PPL|
London|England|United Kingdom|GB|51.51|-0.13|Europe/London|8961989|PPLC|ru=Лондон
London|Ontario=ON|Canada|CA|42.98|-81.23|America/Toronto|346765|PPL|
Stratford-upon-Avon|England|United Kingdom|GB|52.19|-1.71|Europe/London|30495|PPL|
Portland|Oregon=OR|United States|US|45.52|-122.68|America/Los_Angeles|652503|PPLA2|
Portland|Maine=ME|United States|US|43.66|-70.26|America/New_York|66881|PPLA2|
New York|New York=NY|United States|US|40.71|-74.01|America/New_York|8804190|PPL|=New York City,=NYC
Washington|District of Columbia=DC|United States|US|38.9|-77.04|America/New_York|689545|PPLC|
Chicago|Illinois=IL|United States|US|41.85|-87.65|America/Chicago|2696555|PPLA2|
San Francisco|California=CA|United States|US|37.77|-122.42|America/Los_Angeles|864816|PPLA2|
Honolulu|Hawaii=HI|United States|US|21.31|-157.86|Pacific/Honolulu|371657|PPLA|
Toronto|Ontario=ON|Canada|CA|43.7|-79.42|America/Toronto|2600000|PPLA|
Sydney|New South Wales=NSW|Australia|AU|-33.87|151.21|Australia/Sydney|4627345|PPLA|
Madrid|Madrid|Spain|ES|40.42|-3.7|Europe/Madrid|3255944|PPLC|
Lisbon|Lisbon|Portugal|PT|38.72|-9.13|Europe/Lisbon|517802|PPLC|pt=Lisboa
Rome|Lazio|Italy|IT|41.89|12.48|Europe/Rome|2318895|PPLC|it=Roma
Oslo|Oslo|Norway|NO|59.91|10.75|Europe/Oslo|580000|PPLC|
Dublin|Leinster|Ireland|IE|53.33|-6.25|Europe/Dublin|1024027|PPLC|
Nairobi|Nairobi County|Kenya|KE|-1.28|36.82|Africa/Nairobi|2750547|PPLC|
Mumbai|Maharashtra|India|IN|19.07|72.88|Asia/Kolkata|12691836|PPLA|=Bombay
São Paulo|São Paulo|Brazil|BR|-23.55|-46.64|America/Sao_Paulo|10021295|PPLA|
"""


@dataclass(frozen=True)
class City:
    id: int
    name: str
    region: str
    abbreviation: str
    country: str
    code: str
    latitude: float
    longitude: float
    zone: str
    population: int
    kind: str
    others: tuple  # (language, name); the language of an alias is ""

    def names(self, language):
        return [self.name, *(name for own, name in self.others if own in ("", language))]

    def record(self, language):
        record = {
            "id": self.id,
            "name": dict(self.others).get(language, self.name),
            "latitude": self.latitude,
            "longitude": self.longitude,
            "feature_code": self.kind,
            "country_code": self.code,
            "country": self.country,
            "admin1": self.region,
            "timezone": self.zone,
            "population": self.population,
        }
        return {key: value for key, value in record.items() if value}


def _city(number, line):
    name, region, country, code, latitude, longitude, zone, population, kind, others = line.split("|")
    region, _, abbreviation = region.partition("=")
    names = tuple(tuple(other.split("=")) for other in others.split(",") if other)
    where = (float(latitude), float(longitude), zone)
    return City(number, name, region, abbreviation, country, code, *where, int(population), kind, names)


CITIES = [_city(number, line) for number, line in enumerate(_TABLE.strip().splitlines(), 1)]
