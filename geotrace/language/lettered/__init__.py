"""Rules for figures whose points have letters: "the tangent at A meets BC produced at D"."""
