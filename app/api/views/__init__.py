"""State as the JSON that routes and frames carry."""

# Importing a format's views registers them.
from app.api.views import arena as arena
from app.api.views import battle as battle
from app.api.views import knockout as knockout
from app.api.views import rounds as rounds
