"""A rendered tray under a fixed camera: single pictures, and the frames of whole turns."""

import io
import math

import numpy as np
from PIL import Image

from scorekeeper.vision.training import clutter, dice, marks, rays, solids, surfaces

WIDTH, HEIGHT, EDGE = 640, 480, 40
PLACES = [(x, y) for x in (-5, -2.5, 0, 2.5) for y in (-3.4, -1.1, 1.2, 3.5)]
ASIDE = [(6, y) for y in (-3.5, -2.1, -0.7, 0.7, 2.1, 3.5)]


def jpeg(picture, **options):
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=85, **options)
    return file.getvalue()


class FilmedTray:
    """A tray whose actions return frames, as (JPEG, seconds).

    `dice` holds the dice that lie in it, by place. Moving frames are slow to render, so a test that
    needs only `picture()` turns `film_movement` off.
    """

    def __init__(self, seed=1, *, film_movement=True):
        self.film_movement = film_movement
        self.rng = rng = np.random.default_rng(seed)
        self.view = solids.view(rng, EDGE, tilt=0.25, roll=0, distance=24)
        self.view["light"], self.view["softness"] = solids.direction(0.6, 1), 0.4
        self.view["ambient"], self.view["lamp"], self.view["glare"] = 0.6, 0.45, 0.03
        self.make = make = solids.block(rng, (0.5, 0.5, 0.5), 0.1)
        make["body"] = make["vein"] = 0.95, 0.93, 0.86
        make["pip"], make["radius"], make["spacing"], make["six"] = 0.08, 0.09, 0.25, (0.23, 0.27)
        nap = 1 + surfaces.noise(rng, WIDTH, 2)[:HEIGHT, :, None] * 0.04
        self.felt = (nap * (0.13, 0.4, 0.27)).astype(np.float32)
        self.dice, self.last = {}, []

    def _die(self, face, place):
        x, y = place + self.rng.uniform(-0.4, 0.4, 2) * (place in PLACES)
        yaw = self.rng.uniform(0, math.tau) * (place in PLACES)
        return solids.placed(dice.thrown(self.rng, self.make, int(face)), x, y, yaw)

    def _land(self, faces):
        free = [place for place in PLACES if place not in (*self.dice, *self.last)]
        places = [free[n] for n in self.rng.permutation(len(free))]
        return {place: self._die(face, place) for face, place in zip(faces, places, strict=False)}

    def picture(self, hand=None, rolling=()):
        """Render the tray. `hand` is the place of a hand that reaches in from below."""
        stage = [*self.dice.values(), *rolling]
        if hand:
            stage += clutter.hand(np.random.default_rng(3), *hand, math.pi / 2, 1.7)
        pixels = self.felt.copy()
        rays.cast(np.array(stage, solids.SOLID), self.view, pixels, pixels, marks.signs())
        return Image.fromarray((pixels.clip(0, 1) * 255).astype(np.uint8))

    def still(self, seconds=0.0, hand=None):
        return [(jpeg(self.picture(hand)), seconds)]

    def _moving(self, seconds, hand, rolling=()):
        return [(jpeg(self.picture(hand, rolling)), seconds)] if self.film_movement else []

    def lay(self, faces):
        self.dice = {}
        self.dice = self._land(faces)
        return self

    def _places_of(self, faces):
        left, places = dict(self.dice), []
        for face in faces:
            places.append(next(at for at, die in left.items() if die["faces"][4] == int(face)))
            del left[places[-1]]
        return places

    def pick_up(self, faces=None):
        """Pick up the dice that show these faces, or all of them."""
        frames = self._moving(0.2, hand=(0, -1)) + self._moving(0.2, hand=(-1, 2))
        self.last = self._places_of(faces) if faces else list(self.dice)
        for place in self.last:
            del self.dice[place]
        return frames + self._moving(0.2, hand=(-1, -1))

    def set_aside(self, faces):
        frames = self.pick_up(faces)
        for face in faces:
            place = next(place for place in ASIDE if place not in self.dice)
            self.dice[place] = self._die(face, place)
        return frames

    def tip(self, face, to):
        """Knock a die over where it lies."""
        (place,) = self._places_of(face)
        x, y = self.dice[place]["centre"][:2]
        self.dice[place] = solids.placed(dice.thrown(self.rng, self.make, int(to)), x + 0.4, y, 0.5)
        return self._moving(0.05, hand=None)

    def with_fidgeting(self, seconds):
        """Film the dice while a hand moves about at the picture's edge."""
        poses = [jpeg(self.picture(hand=(x, -4.9))) for x in (5.2, 5.5, 5.8, 5.5)]
        return [(poses[step % 4], 0.1) for step in range(round(seconds * 10))]

    def throw(self, faces):
        frames = []
        for hand in ((-2, 0), (-2, -1), (-2, -2), None):
            tumbling = self._land(self.rng.integers(1, 7, len(faces))).values()
            frames += self._moving(0.1, hand, tumbling)
        self.dice |= self._land(faces)
        return frames
