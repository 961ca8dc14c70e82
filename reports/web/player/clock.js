// The one clock of all the fights. It asks for animation frames only while it runs.

class Clock {
  tick = 0;
  speed = 1;
  isPlaying = false;
  #request;

  constructor(reel, onChange) {
    this.lastTick = reel.ticks;
    this.ticksPerMillisecond = reel.ticks_per_second / 1000;
    this.onChange = onChange;
  }

  seek(tick) {
    this.tick = clamp(tick, 0, this.lastTick);
    this.onChange();
  }

  toggle() {
    if (this.isPlaying) this.pause();
    else this.play();
  }

  play() {
    this.isPlaying = true;
    this.#request = requestAnimationFrame((now) => this.#advance(now, now));
    this.seek(this.tick < this.lastTick ? this.tick : 0);
  }

  pause() {
    this.isPlaying = false;
    cancelAnimationFrame(this.#request);
    this.seek(Math.round(this.tick));
  }

  #advance(before, now) {
    // A hidden tab gets no frames, and should not leap ahead when it is shown again.
    const milliseconds = Math.min(now - before, 250);
    this.#request = requestAnimationFrame((next) => this.#advance(now, next));
    this.seek(this.tick + milliseconds * this.ticksPerMillisecond * this.speed);
    if (this.tick === this.lastTick) this.pause();
  }
}
