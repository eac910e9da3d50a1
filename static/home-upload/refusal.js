// Something that cannot be sent. `wording` is a key of the words in webapp/homes/upload_rules.py.
export class Refusal extends Error {
  constructor(wording, file = "") {
    super(wording);
    this.wording = wording;
    this.file = file;
  }
}
