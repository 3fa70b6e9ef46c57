"""English words that the matcher gives a meaning to."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = _words("""
    to from for in on at of with by into onto over under about as via per across against off up
    down out back through within around between than
""")
NEGATIONS = _words("""
    no not never none nothing nobody neither nor nope nah without dont don't didnt didn't doesnt
    doesn't wont won't cant can't cannot couldnt couldn't shouldnt shouldn't wouldnt wouldn't isnt
    isn't wasnt wasn't arent aren't werent weren't havent haven't hasnt hasn't hadn't mustn't
    needn't ain't avoid refrain nvm nevermind jk kidding joking sike except
""")
CONDITIONS = _words("""
    if unless when whenever once after afterwards before until till provided assuming suppose
    supposing imagine hypothetically theoretically pending depending whether while maybe perhaps
    might possibly
""")
OTHER_TIMES = _words("""
    later tomorrow tmrw tmr tomoz tonight overnight yesterday eventually someday sometime soon
    shortly earlier ago already previously yet monday tuesday wednesday thursday friday saturday
    sunday eod eow noon midnight morning afternoon evening weekend
""")
# Said of a command, not to it: "restart failed".
OUTCOMES = _words("""
    done failed fails failing finished complete completed worked works working succeeded success
    successful unsuccessful broke broken hangs hung stuck crashed crashes started ok okay fine good
    bad slow sucks helped helps fixed aborted cancelled canceled underway ongoing incoming needed
    froze frozen died crashing failure unnecessary
    required happened happening took takes went goes looks seems ran postponed delayed scheduled
""")
GRAMMAR = _words("""
    a an the this that these those my our your his her their its it it's them they he she him i i'm
    i'd i'll i've im me we we're we'd we'll us you you're you'd u ya is are am was were be been
    being do does did has have had having will would can could should shall may must what
    who whom whose which where why how there there's here and or
    but so then also too just again now today asap quickly immediately right really very some any
    all every each everything something anything someone somebody anyone anybody everyone one
    please pls plz kindly thanks thank thx ty cheers hey hi hello yo yes yeah yep sure lol haha hmm
    oops sorry wait let let's lets mind need needs want wants like wanna gotta able chance ahead
    next last week month
    myself ourselves yourself mine yours both either anyway etc
    else instead because since bc cos actually first still currently
""")
# None of these can be a name on its own, unless it is in quotes.
NOT_NAMES = PREPOSITIONS | NEGATIONS | CONDITIONS | OTHER_TIMES | OUTCOMES | GRAMMAR

# A command that opens with one of these only reads, so a question can ask for it.
READING_VERBS = _words("""
    check count describe display fetch find get history info list look lookup search see show
    status summarise summarize track view
""")
QUESTION_OPENERS = _words("""
    who what when where which why how is are am do does did has have any can
""")
# Words that pad a request, and are seldom the name of anything.
FILLERS = _words("""
    new latest current next last quick little bit more less fresh whole full entire total old same
    other another way time moment minute sec second favour favor thing things stuff team folks guys
    mate good great many much few lot possible urgent urgently ready away together instead handy
    available term ta btw rn x
    going getting doing looking saying called named worth only even well kind info details
""")
# These could be names, but more likely say how, when or how much.
DOUBTFUL_NAMES = _words("""
    others rest same moment minute sec second bit lot more less straight direct only fast quick soon
    forever twice urgent help thing things stuff mate guys folks team great nice cool
    mon tue tues wed thu thur thurs fri sat sun
""")
# Common as names, though they are also verbs, or end like adverbs or past tenses.
LIKELY_NAMES = _words("""
    search log file report book order build release email message page issue post record schedule
    archive pay export print share track gift note request transfer route flag switch boot edit
    hourly daily nightly weekly monthly quarterly yearly supply reply assembly anomaly family fly
    memcached shared embed
""")
