"""`chosen`, for the web app."""

from wagerlab.answers.recipe import chosen as chosen
