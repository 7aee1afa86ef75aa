// The slider, the play button and the speed, on a page that has several moments.

import { data } from "./data.js";
import { byId, chooseOption } from "./dom.js";

export class Player {
  slider = byId("slider");
  speed = byId("speed");
  last = data.moments.length - 1;
  timer = null;

  /** `onChange` is called whenever the position or the speed has changed. */
  constructor(onChange) {
    this.onChange = onChange;
    this.slider.oninput = () => this.move(0);
    byId("back").onclick = () => this.move(-1);
    byId("forward").onclick = () => this.move(1);
    byId("play").onclick = () => (this.timer === null ? this.play() : this.pause());
    this.speed.onchange = () => {
      if (this.timer !== null) this.play();
      onChange();
    };
  }

  get position() {
    return this.slider.valueAsNumber;
  }

  goTo(position) {
    this.slider.value = position;
    this.slider.ariaValueText = data.moments[this.position].title;
    this.onChange();
  }

  move(moments) {
    this.pause();
    this.goTo(this.position + moments);
  }

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    byId("play").textContent = data.words.play;
  }

  /** Playing goes by the clock, so that a map which is slow to paint skips moments and keeps its speed. */
  play() {
    this.pause();
    if (this.position === this.last) this.goTo(0);
    byId("play").textContent = data.words.pause;
    const [first, began] = [this.position, performance.now()];
    const milliseconds = data.frameMilliseconds / this.speed.value;
    this.timer = setInterval(() => {
      this.goTo(first + Math.round((performance.now() - began) / milliseconds));
      if (this.position === this.last) this.pause();
    }, milliseconds);
  }

  /** The player's part of the address. */
  get values() {
    const step = this.position === data.opensAt ? undefined : data.moments[this.position].step;
    return { step, speed: this.speed.value === "1" ? undefined : this.speed.value };
  }

  /** A step that was thinned out gives the next one that is there. */
  restore(values) {
    chooseOption(this.speed, values.get("speed"), "1");
    const step = Number.parseInt(values.get("step"), 10);
    const position = Number.isNaN(step) ? data.opensAt : data.moments.findIndex((moment) => moment.step >= step);
    this.pause();
    this.goTo(position < 0 ? this.last : position);
  }
}
