/// The host's own header, under a name that Amble has too.
#error "Amble has included the host's math/vector.h"
