//! A game played through the `play` route.

use aleator::{Dice, Variant};
use serde_json::{Value, json};

use crate::client::Server;

/// Keeps a game as the page does.
pub struct Page {
    server: Server,
    game: Value,
}

impl Page {
    pub fn new(game: Value) -> Page {
        Page { server: Server::start(), game }
    }

    pub fn act(&mut self, action: Value) -> Value {
        let mut request = self.game.clone();
        request["action"] = action;
        let answer = self.server.call("play", &request);
        for (field, value) in answer["state"].as_object().into_iter().flatten() {
            self.game[field] = value.clone();
        }
        answer
    }
}

#[test]
fn a_seed_gives_the_librarys_dice_and_a_take_back_changes_nobodys() {
    let mut dice = Dice::new(41);
    let rolls = [(); 3].map(|()| dice.roll(Variant::SixSpells).to_string());
    let game = json!({ "line": { "variant": "sixspells" }, "levels": { "black": 1 }, "seed": 41 });
    let mut page = Page::new(game);
    for mv in ["Nf3", "e4"] {
        assert_eq!(page.act(Value::Null)["prompt"]["turn"]["roll"], rolls[0]);
        let prompt = &page.act(json!({ "move": mv }))["prompt"];
        assert_eq!(prompt["need"], "engineMove");
        assert_eq!(prompt["turn"]["roll"], rolls[1]);
        assert_eq!(page.act(json!("advance"))["state"]["roll"], rolls[2]);
        let back = page.act(json!("takeBack"));
        assert_eq!(back["state"]["coming"], json!({ "white": [rolls[2]], "black": [rolls[1]] }));
        assert_eq!(back["canTakeBack"], false);
    }
}

#[test]
fn a_turn_of_several_moves_spends_one_roll_and_goes_back_a_move_at_a_time() {
    let coming = json!({ "white": ["654"], "black": ["211"] });
    let game = json!({ "line": { "variant": "threedice" }, "roll": "531", "coming": coming });
    let mut page = Page::new(game);
    let mut roll_after = |action| page.act(action)["prompt"]["turn"]["roll"].take();
    for (mv, left) in [("e4", "53"), ("Bc4", "5"), ("Qh5", "211")] {
        assert_eq!(roll_after(json!({ "move": mv })), left);
    }
    for left in ["5", "53", "531"] {
        assert_eq!(roll_after(json!("takeBack")), left);
    }
    assert_eq!(page.game["coming"], coming);
}

#[test]
fn a_threefold_repetition_is_claimed_and_can_be_taken_back() {
    let mut page = Page::new(json!({ "line": { "variant": "chess" } }));
    for mv in "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1".split(' ') {
        assert_eq!(page.act(json!({ "move": mv }))["prompt"]["need"], "move");
    }
    assert_eq!(page.act(json!({ "move": "Ng8" }))["view"]["outcome"]["result"], "1/2-1/2");
    assert_eq!(page.game["line"]["ending"]["reason"], "repetition");
    assert_eq!(page.act(json!("takeBack"))["prompt"]["need"], "move");
    assert_eq!(page.act(json!({ "resign": "white" }))["view"]["outcome"]["result"], "0-1");
}

#[test]
fn own_dice_are_asked_for_and_what_is_out_of_turn_is_refused() {
    let mut page = Page::new(json!({ "line": { "variant": "diced" }, "ownDice": true }));
    assert_eq!(page.act(Value::Null)["prompt"]["need"], "roll");
    for (action, cause) in [
        (json!({ "move": "e4" }), "has to roll first"),
        (json!({ "roll": "7" }), "not a roll"),
        (json!("takeBack"), "no move to take back"),
    ] {
        let refusal = page.act(action)["error"].to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(page.act(json!({ "roll": "QR" }))["prompt"]["need"], "noMove");
    assert_eq!(page.act(json!("advance"))["view"]["played"][0]["effect"], "pass");
}

#[test]
fn a_line_follows_people_who_played_on_past_a_draw() {
    let moves = "Nf3 Nf6 Ng1 Ng8 ".repeat(4) + "e4";
    let steps: Value = moves.split(' ').map(|mv| json!({ "move": mv })).collect();
    let view = Server::start().call("game", &json!({ "variant": "chess", "steps": steps }));
    assert_eq!((&view["played"][16]["san"], &view["outcome"]), (&json!("e4"), &Value::Null));
}
