"""Each language's abbreviations, whose full stop ends no sentence. The lists are model-written.

One that is also an ordinary word of its language, such as the German "Art", is left out.
"""

# Titles and Latin that are met in any language, and the letters of initials and of "z. B.".
_EVERYWHERE = "mr mrs dr prof st jr vs etc cf a b c d e f g h j k l m n o p q r s t u v w y z"
_CYRILLIC = "а б в г д е ж з и к л м н о п р с т у ф х ц ч ш э ю"
_LISTED = {
    "bg": f"{_CYRILLIC} напр др стр ул гр лв проф вкл",
    "ca": "sr sra dra aprox pàg núm tel av ex",
    "cs": "např tzv tj tzn atd apod resp popř str mj ing mgr doc č sv",
    "da": "bl ca dvs eks evt fx hhv inkl kl kr mht mv nr osv pga tlf vedr hr ift",
    "de": """abs allg anm bspw bzgl bzw ca dgl ebd evtl exkl fr geb gem ggf ggü hr inkl insb jh lt
        mio mrd mind nr sog std str tel usw vgl zzgl dipl ing""",
    "el": "κ κα π χ λ λπ κλπ δηλ βλ σελ αρ τηλ μ",
    "en": "ms sr mt gov sen rep rev gen lt sgt capt approx incl dept ca",
    "es": "sr sra srta dra ud uds vd aprox pág núm tel av avda ej ee uu lic ing",
    "fi": "esim mm ns yms jne ym ks klo puh vrt ko ao tms huom",
    "fr": "mm mme mlle env ex av bd tél réf chap éd apr",
    "hi": "डॉ प्रो पं",
    "hu": "pl stb kb ill ún vö ld ifj özv tel",
    "id": "dll dsb dst yth jl hlm sdr bpk tgl",
    "is": "þ þm nk sl kl nr sbr skv ath",
    "it": "sig sigg dott avv ing arch ecc es pag tel gent egr spett ca",
    "lt": "pvz kt žr tel gerb doc psl",
    "lv": "piem utt utml sk lpp tālr",
    "mk": f"{_CYRILLIC} пр итн ул бр стр проф",
    "nb": "bl ca dvs eks evt ev hhv inkl kl kr mht mv nr osv pga tlf vedr ang jf",
    "nl": "bijv bv enz evt incl excl ca dhr mevr mw nr blz drs ir ing resp vnl zgn",
    "pl": "np tzw tj tzn itd itp ul godz nr tel mgr inż św ww ds zob str",
    "pt": "sr sra srta dra exmo exma aprox pág tel av ex eng",
    "ro": "dl dna nr str tel ex aprox pag ing",
    "ru": f"{_CYRILLIC} др пр см ср стр ул тыс млн млрд руб коп гг вв напр проф тел кв",
    "sh": "npr tj itd tzv br ul str god sl tel",
    "sk": "napr tzv tj atď resp príp str ing mgr doc č sv",
    "sl": "npr tj itd ipd oz št str tel mag",
    "sv": "bl ca dvs ex ev fr inkl kl kr nr osv pga tel ang resp jfr",
    "tr": "vb örn bkz sn doç yrd mah cad sok tel",
    "uk": f"{_CYRILLIC} ін напр див стор вул тис млн млрд грн рр ст проф тел",
}
# These letters are words that often end a sentence.
_WORDS = {"fr": "a y", "ro": "e o", "tr": "o"}


def abbreviations_of(code: str) -> frozenset[str]:
    listed = frozenset(f"{_EVERYWHERE} {_LISTED.get(code, '')}".split())
    return listed.difference(_WORDS.get(code, "").split())
