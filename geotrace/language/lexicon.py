"""Everyday English that is known to be harmless: it names, owns or decorates, and measures nothing.

A word that is in no list here and in no rule keeps an answer from being verified. So a word belongs
here only if leaving it out can never change a size or a shape.
"""

from __future__ import annotations


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Things that are circles unless the question says otherwise.
ROUND = _words(
    """wheel tyre tire pizza coin disc disk plate dial bangle bracelet hoop frisbee pancake
    tortilla cookie biscuit pie dartboard roundabout carousel trampoline lid saucer coaster button
    medal manhole cd dvd record pulley gear roller drum porthole chapati roti rangoli spinner"""
)
# Things that are long and thin: bent into a shape, or put round one.
CORDS = _words(
    """wire string rope ribbon thread cord lace fence fencing trim edging tape braid
    band rail
    yarn cable chain hedge railing moulding molding skirting baseboard piping fringe tinsel netting
    twine mesh binding framing kerb curb padding bumper weatherstripping caulk curbing
    trimming bordering"""
)
# What is spread over a surface.
COVERINGS = _words(
    """carpet carpeting sod turf paint fabric cloth material wallpaper flooring grass lino linoleum
    canvas mulch concrete gravel seed fertilizer fertiliser glass paper felt icing plastic land
    space laminate vinyl asphalt tarmac varnish wood metal cardboard plywood"""
)
# Strips of even width along the edge of another thing.
BORDERS = _words(
    """path pathway footpath walkway walk sidewalk pavement border verandah veranda frame margin
    track road strip deck decking mount mat lane moat apron parapet"""
)
# What is set along a diagonal.
BRACES = _words("brace strut support bar beam board plank path walkway rope wire cable rod")
# What a surface is covered with, one piece beside another.
PIECES = _words("tile slab brick stone paver block marble plank board panel sticker stamp patch")
# What is set at even distances.
POSTS = _words("post pole pillar tree sapling plant stake peg flag light bush shrub bead")
# These have a floor, whose sides are their length and width, and never their height.
ROOMS = _words("room hall bedroom kitchen bathroom classroom lounge office corridor hallway")
# Things that stand upright on the ground.
UPRIGHTS = _words(
    """tower tree building pole flagpole flagstaff mast wall house lighthouse cliff hill mountain
    chimney pillar post lamppost lamp streetlight statue monument pedestal skyscraper antenna
    temple church steeple spire minaret pylon column stick rod stake fence school hotel barn
    obelisk turbine windmill crane silo bridge platform balcony window roof rooftop apartment
    block mosque pyramid monolith totem sign billboard goalpost tent peak summit rock headland
    hilltop watchtower lookout deck floor storey flag aerial oak pine palm redwood castle ruler
    shed garage gutter sill windowsill ledge dock porch door doorway entrance step stage"""
)
# Things that are seen in the air.
FLYERS = _words(
    """kite balloon plane airplane aeroplane aircraft helicopter drone bird jet cloud rocket eagle
    hawk blimp glider parachutist satellite"""
)
# Things that are seen on the ground or the water, and that travel.
TRAVELLERS = _words(
    """boat ship yacht car truck lorry bus van buoy canoe ferry vessel sailboat trawler bicycle bike
    cycle train tractor scooter motorcycle motorbike cart wagon dog cat goat cow horse sheep deer
    ant snail rabbit fox mouse swimmer ball object marker milestone bench fire campsite"""
)
# Things that lean.
SLANTS = _words(
    """ladder ramp slide wire rope string cable guy brace escalator plank beam zipline line_of_sight
    slope incline road track staircase stair support strut prop conveyor rafter hillside thread
    trail chute handrail banister gangway gangplank driveway"""
)
PEOPLE = _words(
    """person man woman boy girl child children student pupil teacher farmer gardener builder
    carpenter painter architect designer artist engineer surveyor observer worker owner runner
    athlete jogger cyclist walker hiker pilot captain sailor driver player friend neighbour neighbor
    mother father brother sister uncle aunt grandmother grandfather family class team company
    contractor landscaper homeowner baker tailor decorator electrician firefighter fireman ranger
    forester tourist keeper guard lifeguard climber skater scout rancher manager council people
    someone cleaner plumber roofer photographer spectator navigator fisherman hunter trader
    developer realtor landlord tenant resident villager citizen mayor president officer policeman
    soldier cadet astronomer geologist biologist archaeologist geographer cartographer mathematician
    technician mechanic machinist blacksmith locksmith glazier tiler bricklayer labourer laborer
    shopkeeper grocer florist butcher barber waiter waitress hostess organiser organizer planner
    instructor trainer tutor intern apprentice volunteer camper swimmer diver golfer archer skier
    sprinter gymnast goalkeeper pitcher batter quarterback rower sculler musician singer actor
    shepherd herder cowboy grower miller lumberjack logger miner explorer traveller traveler
    king queen prince princess emperor pirate wizard knight gentleman teenager toddler baby adult
    mom mum dad mommy daddy parent son daughter cousin nephew niece husband wife grandma grandpa
    grandson granddaughter grandparent sibling roommate colleague partner boss employee employer
    couple crew staff committee club firm manufacturer municipality government
    drummer guitarist pianist violinist cartoonist illustrator ballerina quilter knitter camerawoman
    cameraman director zookeeper beekeeper storekeeper innkeeper housekeeper babysitter nanny
    pioneer astronaut banker dealer editor inspector researcher retailer salesman supplier writer
    mr mrs ms miss dr sir madam lady kid classmate craftsman mason jeweller jeweler dancer troupe
    he she him her his you your we us our my me who whom himself herself"""
)
# Nouns that may stand for whatever shape is being spoken of.
GENERIC = _words(
    """shape figure region piece sheet plot land surface top face front outline design pattern
    section cross_section ground object item lot site tract parcel paper cardboard metal wood"""
)
_PLACES_AND_OBJECTS = _words(
    """garden yard backyard lawn field park playground patio pool pond lake court courtyard pitch
    farm paddock pasture meadow orchard ranch pen coop enclosure corral bed flowerbed flower
    vegetable rose plaza compound estate property terrace driveway parking stadium arena rink gym
    gymnasium hall room bedroom kitchen bathroom classroom lounge office pantry corridor hallway
    ceiling basement attic closet studio library auditorium warehouse greenhouse sandbox sandpit
    fountain pit grill barbecue island reservoir swimming tennis football soccer basketball hockey
    baseball netball cricket rugby volleyball badminton sport play picnic dining living coffee
    conference table tabletop tablecloth desk desktop counter countertop worktop shelf cupboard
    cabinet rug mat doormat blanket quilt towel napkin handkerchief scarf curtain cushion pillow
    bedsheet tarp tarpaulin mattress mirror picture photo photograph painting portrait poster print
    card postcard envelope page book notebook cover magazine newspaper map banner pennant logo
    badge tag label ticket signboard blackboard whiteboard chalkboard noticeboard bulletin notice
    screen television monitor computer laptop tablet phone cell smartphone display keyboard
    sail pane gate shingle tray pan dish cake slice bread sandwich chocolate cracker cheese pastry
    clock watch hand pendulum wiper blade fan sprinkler umbrella target mural mosaic stained
    brooch pendant earring necklace ornament decoration emblem symbol template stencil cutout
    lamina foil tin steel iron copper brass aluminium aluminum silver gold silk cotton leather
    rubber bamboo timber marble granite ceramic clay cement sand soil water ice snow oil
    canal channel river stream ditch trench embankment dam tunnel arch pipe pipeline drain sewer
    street avenue highway railway rail route trail course circuit runway city town village country
    state county ocean sea shore coast beach bank port harbour harbor airport station camp
    home shop store market hospital museum theatre theater club restaurant mall factory university
    wheat rice corn maize crop cassava yam herb tomato fruit apple animal chicken cattle pig
    toy game puzzle model craft art project lesson homework birthday christmas wedding party gift
    name stop traffic yield warning safety speaker camera lens instrument goniometer inclinometer
    clinometer theodolite transit telescope eye head body arm tip bulb candle bar bracket hinge
    spoke axle hub nut bolt washer gasket hex ferris amusement theme national community public
    day morning afternoon evening night week weekend year summer winter sun sunlight air sky wind
    information problem question diagram drawing sketch plan blueprint example exercise purpose
    mathematics math maths geometry origami construction building work job use way place location
    position spot roll strand stretch benchmark elevator drainage foothill hole lever opening
    peak span swing telegraph telephone trunk utility well fishing film downstairs teaching
    incline inclination incident incidence reflection rotation sight view playset hot
    allotment chessboard protractor postage gazebo pergola carport cabin cottage villa bungalow hut
    kennel stable cage hutch aviary nursery vineyard grove forest jungle desert valley
    plateau marsh swamp lagoon bay creek brook moat quarry mine campus clinic mosque
    chapel shrine palace fort arcade cafe cafeteria canteen bakery foyer lobby loft cellar laundry
    shower bathtub sink stove oven fridge refrigerator freezer microwave sofa couch chair stool
    dresser wardrobe drawer bookcase bookshelf mantel hearth fireplace skylight shutter blind awning
    shade canopy hammock sleeping sheet duvet comforter bedspread bandana shawl sari fabric
    garment dress shirt skirt pocket collar sleeve apron hat cap belt bow bag basket box carton
    crate jar bottle packet pack bucket sack tub pot bowl cup mug glass placemat platter
    brownie waffle muffin doughnut donut bagel cupcake lasagna toast wafer candy gum lollipop
    eraser pencil crayon chalk marker folder binder diary calendar chart certificate invitation
    bookmark brochure flyer leaflet menu coupon licence license passport album canvas easel
    collage tapestry embroidery knitting sewing quilting gardening farming camping parade festival
    carnival circus fair concert dance drama music exhibition gallery zoo aquarium
    skateboard surfboard scoreboard dashboard billiard snooker carrom golf bowling boxing wrestling
    archery lacrosse softball handball squash polo oval diamond infield outfield goal net racket
    league race racing racetrack athletics practice training match helipad landing launch
    radar radio signal beacon searchlight spotlight torch lantern solar satellite engine motor
    machine mower lawnmower tractor plough harvester irrigator hose pump valve turbine propeller
    rim spring screw nail rivet clamp saw compass stapler magnet battery chip microchip
    wheelchair wheelbarrow unicycle tricycle trolley pram stroller ute
    pickup trailer caravan camper wagon locomotive carriage tram taxi jeep
    tulip daisy lily orchid sunflower lavender cactus fern ivy moss weed hay straw barley oat
    potato carrot lettuce cabbage onion bean pea pumpkin melon watermelon strawberry berry grape
    mango lemon banana coconut peach cherry maple elm birch cedar willow eucalyptus
    puppy kitten hen duck goose turkey pony donkey camel buffalo ox bull lamb llama elephant lion
    tiger monkey frog turtle fish goldfish bee spider butterfly worm pet livestock poultry
    gable rafter beam truss girder lintel stairway walkway freeway
    alley intersection junction crossing crossroad subway terminal depot hangar
    neighbourhood neighborhood suburb district province nation continent acreage homestead
    rider surfer pedestrian passenger visitor customer client shopper vendor merchant seller buyer
    chef cook dentist doctor nurse scientist inventor sculptor potter weaver seamstress welder
    coach referee principal headmaster professor librarian janitor caretaker groundskeeper
    advice brand quality kind type style colour color version copy sample
    nature rear back main centrepiece centerpiece backdrop background foreground
    dinner lunch breakfast supper snack dessert salad soup tea milk juice sugar flour butter dough
    crust topping frosting tart flan quiche crepe naan dosa papad wrapper wrapping packaging
    coating sealant sealer primer enamel lacquer whitewash plaster grout mortar tar bitumen
    veneer hardwood parquet terrazzo slate limestone sandstone cobblestone pebble boulder
    topsoil compost manure pesticide herbicide weedkiller feed fodder clover alfalfa millet sorghum
    soybean peanut groundnut sugarcane tobacco cocoa paddy pepper cucumber spinach radish turnip
    garlic ginger pear plum apricot olive pineapple papaya walnut almond fir spruce ash beech
    poplar sequoia bonsai marigold petunia pansy daffodil jasmine lotus seedling vine
    den playroom sunroom mudroom workshop workroom showroom storeroom stockroom ballroom boardroom
    dormitory hostel restroom washroom toilet sauna spa jacuzzi cinema casino bookstore supermarket
    pharmacy laboratory lab kindergarten college academy courthouse firehouse farmhouse clubhouse
    treehouse playhouse dollhouse doghouse birdhouse henhouse boathouse pavilion marquee kiosk
    booth stall bandstand bleacher grandstand podium dais altar cemetery quadrangle atrium
    forecourt schoolyard farmyard barnyard dockyard woodland wetland grassland farmland
    parkland pier jetty wharf marina quay canyon gorge ravine crater volcano glacier iceberg dune
    waterfall cave reef peninsula cape strait gulf delta estuary oasis prairie
    hourglass mooncake pavlova seat railroad
    coaster trivet washcloth dishcloth bib diaper kerchief necktie ribbon sash veil cloak
    wallet purse handbag backpack suitcase briefcase satchel luggage parcel package container
    canister barrel keg cistern tank trough vat kettle skillet griddle wok saucepan
    textbook workbook worksheet storybook scrapbook sketchbook journal atlas dictionary comic
    flashcard index note memo letter document diploma receipt banknote cheque plaque trophy
    nameplate placard decal keychain token dice domino jigsaw tangram
    yoyo pinwheel kite balloon doll puppet robot lego boomerang hula drumhead tambourine cymbal
    gong guitar piano violin amplifier projector printer scanner calculator console
    headboard footboard nightstand sideboard ottoman armchair recliner crib cot cradle bunk futon
    radiator heater cooler conditioner vent grille hatch trapdoor partition divider backsplash
    chandelier lampshade wreath garland bunting streamer confetti sequin applique doily
    crown dome vault facade parapet cornice gutter eave dormer turret fortress tomb memorial
    lightning thunder storm rain smoke fog flame wildfire spill slick puddle ripple
    ambulance minibus limousine sedan motorboat speedboat rowboat tugboat submarine kayak raft
    barge tanker freighter cruiser liner steamer hovercraft spacecraft shuttle airship
    bulldozer excavator forklift snowplough sled sledge toboggan ski snowboard skate
    hamster parrot pigeon sparrow owl crow swan flamingo penguin squirrel beaver otter bear wolf
    giraffe zebra kangaroo koala panda dolphin whale shark crab beetle ladybug caterpillar calf
    motif crest insignia monogram medallion locket amulet gem jewel crystal bead
    metalwork woodwork artwork patchwork handicraft pottery sculpture graffiti cartoon
    holiday vacation anniversary halloween thanksgiving easter diwali ceremony celebration event
    contest competition tournament marathon relay recital fundraiser assignment experiment
    pickleball checkerboard footstool burlap velvet cork cornfield haystack honeycomb hoarding
    groundsheet dinghy laundromat duplex lanyard whistle fudge kimchi sesame seaweed hanger flap
    hardboard shelter pivot loading corkboard chipboard styrofoam plexiglass tagboard posterboard
    levee leaf yoga reading chess jade
    movie video film comedy opera song story poem recipe website advertisement announcement
    abbey airfield aisle ballpark bazaar boardwalk bookshop boulevard boutique brewery capitol
    condo courtroom dairy deli dorm embassy facility grocery manor monastery motel motorway
    observatory parlor parlour penthouse prison roadway salon sanctuary shipyard synagogue tavern
    workplace residence mansion graveyard habitat landmark venue waterfront territory township
    countryside coastline riverside seaside mainland isle cove loch inlet
    appliance blender boiler burner cooker dishwasher dryer furnace kiln furniture equipment gadget
    device cellphone touchscreen microphone microscope flashlight thermometer timer treadmill
    mailbox locker doorstep tombstone souvenir replica portfolio snapshot vase jewellery jewelry
    banjo cello saxophone blouse sweater glove helmet denim flannel linen satin wool nylon acrylic
    porcelain plaid adobe mahogany hickory titanium platinum quartz resin
    lifeboat limo spaceship vehicle battleship cargo snowman teddy mascot
    burrito taco cheesecake hamburger pasta noodle sushi popcorn lemonade yogurt meal
    blueberry raspberry cranberry broccoli celery cauliflower parsley basil poppy magnolia holly
    science insurance sale nest rainbow pad
    powder dirt bronze fiber fibre fur ink ivory lumber charcoal adhesive fleece
    suede parchment structure bell bath tool jacket shield shoe bin boot costume soap hammer inn
    cathedral automobile sensor masterpiece strap textile decor maze mound cigar flute parachute
    shovel broom bouquet windshield jug zipper tote bandage speedway watercolor arbor resort
    hometown downtown terrain reservation egg snake bug rat chick hare pup mosquito rhino
    hedgehog meat honey bacon ham steak sausage jelly bun loaf tofu cereal mushroom
    insect lizard tortoise toad peacock rooster robin dove moose reindeer dinosaur dragon bunny"""
)
NOUNS = (
    ROUND | CORDS | COVERINGS | BORDERS | PIECES | POSTS | UPRIGHTS | FLYERS | TRAVELLERS | SLANTS
) | BRACES | GENERIC | _PLACES_AND_OBJECTS  # fmt: skip

# Each word for a weight or a volume, and its symbol.
WEIGHTS = {"kilogram": "kg", "gram": "g", "ton": "t", "tonne": "t", "litre": "l", "liter": "l"}
WEIGHTS |= {"kg": "kg", "g": "g", "gallon": "gal"}
COLOURS = _words(
    "red orange yellow green blue azure purple violet pink brown black grey gray white cyan"
)
# Adjectives, adverbs and verbs that are passed over wherever they stand.
IDLE = _words(
    """respectively exactly exact just also any some certain always still please now already itself
    again actually simultaneously mutually successively sequentially firstly approximately approx
    roughly precisely perfect perfectly simply currently recently today yesterday afterwards very
    there here own particular typical standard ordinary usual special favourite
    favorite beautiful pretty nice lovely decorative ornamental fancy modern ancient famous local
    nearby experienced young wooden metallic woollen paved grassy sandy muddy thin flat smooth solid
    plain empty vacant indoor outdoor rectilinear planar distinct arbitrary suitable appropriate
    proper necessary required desired needed available given provided specified stated following
    aforementioned actual real true physical entire whole complete completely fully
    will would shall should must can could do does did been going
    want wish need plan decide intend like hope try help ask tell know notice observe see look
    buy bought purchase order sell sold keep kept bring brought receive
    build built create design prepare install decorate sew knit bake craft plant grow grew dig dug
    paint tile pave plough plow mow weed polish varnish wash clean cultivate
    gravel turf carpet sod resurface renovate repair whitewash plaster cement reap
    lay laid hang hung spread stitch glue print record note study learn work live visit
    consider imagine recall remember known said found discovered
    alone mathematically geometrically strengthen reinforce
    sewn seal stain bleach spin approximate wet laminate embroider weave carve
    sketch trace model arrange display rent lease hire inherit donate sow sown harvest
    irrigate fertilize fertilise level seed reseed mulch surface finish start begin think
    say says report advertise expect prefer choose love enjoy play practise exercise
    altogether indeed typically usually normally generally originally initially
    mistakenly accidentally enough barbed densely newly forward replace bundle
    weld spray safely artificial cleared
    pls plz eventually finally carefully neatly evenly tightly snugly securely really quite
    regulation official professional international olympic giant huge tiny miniature mini mobile
    portable electric electronic digital automatic homemade handmade colourful colorful bright
    identify realise realize believe agree explain describe mention
    borrow lend deliver manufacture frost garnish embellish adorn upholster refinish
    repaint retile recarpet redecorate remodel refurbish restore landscape waterproof insulate
    mop vacuum rake fertilized coat glaze gild engrave etch stencil
    delicious tasty elegant cute cozy cosy stylish antique vintage handsome magnificent
    expensive cheap popular traditional festive historic royal residential commercial agricultural
    industrial municipal botanical recreational
    suggest teach discuss recommend announce advise propose promise offer collect earn adopt acquire
    gather perform develop publish celebrate manage establish participate invite forget guess
    confirm recognize explore upgrade worry feel host organize organise rehearse
    reqd reflecting reflective waterproofed sweet striped checkered spotted
    sparkly glittery laminated recycled
    glossy plush fluffy sturdy durable rusty golden silvery leafy rocky icy snowy sunny
    shiny rough soft hard heavy fresh dry clear transparent private urban rural"""
)
