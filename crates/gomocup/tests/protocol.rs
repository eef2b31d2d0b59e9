//! The program as a manager sees it. Its searches stop on a count of nodes, so none is timed.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

use ttt_core::{Engine, Game, Rules};

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-ttt"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()
}

/// The output for these lines, which are parted by `;`.
fn output(script: impl AsRef<[u8]>) -> String {
    let mut brain = start(&[]);
    let lines: Vec<_> = script.as_ref().split(|&byte| byte == b';').collect();
    let input = [&b"INFO max_node 300\n"[..], &lines.join(&b"\r\n"[..])].concat();
    brain.stdin.take().unwrap().write_all(&input).unwrap();
    let output = brain.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

fn replies(script: impl AsRef<[u8]>) -> Vec<String> {
    output(script).lines().filter(|line| !line.starts_with("MESSAGE ")).map(String::from).collect()
}

/// Each reply must begin with its words, which are parted by `;`.
#[track_caller]
fn assert_replies(script: impl AsRef<[u8]>, expected: &str) {
    let (found, expected): (_, Vec<_>) = (replies(script), expected.split(';').collect());
    let agree = found.iter().zip(&expected).all(|(reply, start)| reply.starts_with(start));
    assert!(agree && found.len() == expected.len(), "{found:?}");
}

/// Four of the engine's stones on row 3, which only 14,3 completes.
const FOUR: &str = "10,3,1;11,3,1;12,3,1;13,3,1;9,3,2;0,0,2;0,2,2";

#[test]
fn a_game_goes_on_from_turn_to_turn() {
    let script = "about;RECTSTART 9,5;BOARD;0,0,2;1,0,2;2,0,2;0,4,1;4,4,1;8,4,1;DONE;TAKEBACK 0,4;RESTART;TAKEBACK 0,0;END;ABOUT";
    assert_replies(script, r#"name="ttt", version="0;OK;;OK;OK;ERROR that cell has no stone"#);
    assert_replies(
        "RECTSTART 6,1;TURN 2,0;TURN 2,0;TURN 0,1",
        "OK;;ERROR 2,0 already;ERROR 0,1 is off",
    );
    let opening = &replies("START 15;BEGIN")[1];
    assert!(["7,7", "6,7", "8,7", "7,6", "7,8"].contains(&&**opening), "{opening}");
    assert_replies(
        format!("START 15;BEGIN;TAKEBACK {opening};BOARD;DONE"),
        &format!("OK;{opening};OK;{opening}"),
    );
}

#[test]
fn it_wins_with_no_time_and_hardly_any_memory() {
    for info in [
        "timeout_turn 0",
        "time_left -5",
        "max_memory 1",
        "thread_num 99999",
        "colour blue",
        "max_node x",
    ] {
        assert_replies(format!("INFO {info};START 15;BOARD;{FOUR};0,4,2;DONE"), "OK;14,3");
    }
}

#[test]
fn the_rule_may_come_at_any_time() {
    // The six on the top row is a five on the way, in this order.
    let board = format!(
        "BOARD;5,9,2;6,9,2;7,9,2;8,9,2;9,9,2;10,9,2;{FOUR};0,14,1;2,14,1;4,14,1;6,14,1;8,14,1;DONE"
    );
    let script = format!("START 15;{board};INFO rule 1;{board};INFO rule 8;{board}");
    assert_replies(script, "OK;ERROR;14,3;ERROR the rule must be");
}

#[test]
fn under_renju_the_side_that_began_makes_no_overline() {
    let stones = "0,0,1;0,9,2;1,0,1;2,9,2;2,0,1;4,9,2;4,0,1;6,9,2;5,0,1;8,9,2";
    let found =
        replies(format!("INFO rule 4;START 15;BOARD;{stones};DONE;BOARD;14,14,2;{stones};DONE"));
    assert!(found[1] != "3,0" && !found[1].starts_with("ERROR") && found[2] == "3,0", "{found:?}");
}

#[test]
fn a_malformed_line_gets_one_error_and_changes_nothing() {
    assert_replies(
        "BEGIN;RESTART;START 0;START 33;START x;RECTSTART 9;DONE",
        &["ERROR"; 7].join(";"),
    );
    assert_replies(b"DANCE;\xff\x1b[2J;;1,1,1;START 15", "UNKNOWN;UNKNOWN;UNKNOWN;OK");
    assert_replies(format!("{};START 5", "A".repeat(10_000)), "UNKNOWN;OK");
    for bad in ["1,1", "1,1,3", "1,-1,1", "one", "15,0,2", "9,3,1"] {
        let script =
            format!("START 15;BOARD;{FOUR};{bad};0,4,2;DONE;TAKEBACK 0,0;BOARD;{FOUR};0,4,2;DONE");
        assert_replies(script, "OK;ERROR;ERROR that cell has no stone;14,3");
    }
}

#[test]
fn a_command_that_fails_leaves_a_board_on_its_way() {
    assert_replies(format!("START 15;BOARD;{FOUR};START x;ABOUT;0,4,2;DONE"), "OK;ERROR;name;14,3");
    assert_replies(
        "START 15;BOARD;x;TURN 1;1,1,2;DONE;BOARD;x;RESTART;DONE",
        "OK;ERROR;ERROR;ERROR;OK;ERROR",
    );
}

#[test]
fn the_clock_of_one_game_does_not_hurry_the_next() {
    let next = output("START 15;INFO time_left 0;BEGIN;START 15;TURN 7,7");
    let nodes = |text: &str| after(text.lines().rev().nth(1).unwrap(), "n")[0].to_owned();
    assert_eq!(nodes(&next), nodes(&output("START 15;TURN 7,7")), "{next}");
}

#[test]
fn a_line_is_not_taken_for_its_beginning() {
    let padded = format!("TAKEBACK 0,0{}x", " ".repeat(5000));
    let script = format!(
        "START 15;TURN 0,0;{padded};RESTART now;END now;INFO rule x;BEGIN 1;TAKEBACK 0,0;TURN 0,0"
    );
    let found = replies(script);
    assert_eq!(found[2], "ERROR expected two numbers and a comma");
    assert!(found[3..6].iter().all(|reply| reply.starts_with("UNKNOWN")), "{found:?}");
    assert!(found[6] == "OK" && cells(&found[7]).len() == 1, "{found:?}");
}

/// The rows and columns in a reply.
fn cells(reply: &str) -> Vec<(usize, usize)> {
    let pairs = reply.split(' ').map(|cell| cell.split_once(',').expect(reply));
    pairs.map(|(x, y)| (y.parse().unwrap(), x.parse().unwrap())).collect()
}

/// The words after `name` in a message.
fn after<'a>(message: &'a str, name: &str) -> Vec<&'a str> {
    message.split(' ').skip_while(|&word| word != name).skip(1).collect()
}

/// Sends a line once a long search has begun, and returns all that follows it.
fn interrupted_by(line: &str) -> Vec<String> {
    let mut brain = start(&[]);
    let mut input = brain.stdin.take().unwrap();
    let mut lines = BufReader::new(brain.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "INFO timeout_turn 999999\nINFO max_node 20000000\nSTART 15\nTURN 0,0")
        .unwrap();
    assert!(lines.nth(1).unwrap().starts_with("MESSAGE depth 1-"));
    writeln!(input, "INFO evaluate 1,1\n{line}").unwrap();
    drop(input);
    let lines = lines.collect();
    assert!(brain.wait().unwrap().success());
    lines
}

#[test]
fn it_listens_while_it_thinks() {
    assert!(interrupted_by("END").iter().all(|line| line.starts_with("MESSAGE ")));
    for stop in ["STOP", "yxstop"] {
        let [.., message, reply] = &interrupted_by(stop)[..] else { panic!("no move") };
        assert!(after(message, "n")[0].parse::<u64>().unwrap() < 20_000_000, "{message}");
        assert_eq!(cells(reply).len(), 1);
    }
}

#[test]
fn a_script_gets_its_moves_in_full_before_its_end() {
    let whole = replies("START 15;INFO max_node 20000;TURN 7,7");
    assert_eq!(replies("START 15;INFO max_node 20000;STOP;TURN 7,7;END;"), whole);
}

#[test]
fn messages_have_the_form_that_clients_parse() {
    let text = output("START 15;INFO max_node 9999;INFO max_depth 3;YXBOARD;2,9,2;DONE;YXNBEST 2");
    let lines: Vec<_> = text.lines().collect();
    let (reply, messages) = lines[1..].split_last().unwrap();
    let heads = messages.iter().map(|it| (&after(it, "depth")[0][..2], after(it, "multipv")[0]));
    let expected = ["1-", "2-", "3-", "3-"].into_iter().flat_map(|it| [(it, "1"), (it, "2")]);
    assert!(heads.eq(expected), "{text}");
    for message in messages {
        let names: Vec<_> = message.split(' ').skip(1).step_by(2).take(7).collect();
        assert_eq!(names, ["depth", "multipv", "ev", "n", "n/ms", "tm", "pv"]);
    }

    let mut game = Game::with_rules(Rules::FREESTYLE);
    game.play(9, 2).unwrap();
    let (best, (row, col)) = (messages[6], cells(reply)[0]);
    assert_eq!(after(best, "pv")[0], format!("{}{}", char::from(b'A' + col as u8), row + 1));
    let depth = std::cell::Cell::new(0);
    let mut engine = Engine::new(16, 1).unwrap();
    let ours = engine.candidates(&game, 2, 0, |_| depth.get() == 3, |it| depth.set(it[0].depth));
    let share = 1.0 / (1.0 + (after(best, "ev")[0].parse::<f64>().unwrap() / -400.0).exp());
    assert!((share - (1.0 + ours.unwrap()[0].score) / 2.0).abs() < 0.001, "{best}");
}

#[test]
fn a_proof_is_told_in_plies() {
    let won = output(format!("START 15;BOARD;{FOUR};0,4,2;DONE"));
    assert!(won.contains(" ev +M1 n ") && won.ends_with(" pv O4\n14,3\n"), "{won}");
    let lost = output("START 15;BOARD;1,1,2;2,1,2;3,1,2;4,1,2;9,9,1;11,9,1;9,11,1;DONE");
    assert!(lost.contains(" ev -M2 n ") && !lost.contains("multipv"), "{lost}");
}

#[test]
fn an_analysis_board_has_its_own_dialect() {
    let info = output("YXSHOWINFO");
    assert!(info.starts_with("MESSAGE INFO MAX_THREAD_NUM ") && info.contains("MAX_HASH_SIZE 24"));
    assert_replies("START 15;INFO rule 2;BEGIN", "OK;ERROR the rule must be");
    // Its first number counts rows, of which there are 5.
    assert_replies("START 9 5;YXBOARD;4,8,1;DONE;YXBOARD;5,0,1;DONE", "OK;ERROR 5,0 is off");
    assert_replies(
        format!("START 15 15;INFO hash_size 0;YXBOARD;{FOUR};0,4,2;DONE;YXHASHCLEAR;YXNBEST 300"),
        "OK;14,3",
    );
    assert_replies("YXBOARD;DONE;YXSHOWFORBID;START 15;YXNBEST 0", "ERROR;ERROR;OK;ERROR multipv");
}

#[test]
fn an_analysis_board_gets_its_own_coordinates_and_realtime_messages() {
    let search = format!("START 16 15;YXBOARD;{FOUR};0,4,2;DONE;YXNBEST 1");
    let text = output(&search);
    assert!(text.ends_with(" pv O4\n14,3\n") && !text.contains("REALTIME"), "{text}");

    // The board has 15 rows, and `14,3` is in the bottom row and the fourth column.
    let text = output(format!("YXSHOWINFO;{search}"));
    let realtime: Vec<_> =
        text.lines().filter_map(|it| it.strip_prefix("MESSAGE REALTIME ")).collect();
    let expected = ["REFRESH", "POS 14,3", "DONE 14,3", "BEST 14,3", "VAL 10000", "PV D1"];
    assert!(realtime.ends_with(&expected) && text.ends_with(" pv D1\n14,3\n"), "{text}");

    // The opponent is to move, and only the block does not lose at once.
    let stones = "9,3,2;10,3,1;0,0,2;11,3,1;0,2,2;12,3,1;0,9,2;13,3,1";
    let text = output(format!("YXSHOWINFO;START 15;YXBOARD;{stones};DONE;YXNBEST 3"));
    let last_update = text.rsplit("REFRESH").next().unwrap();
    assert_eq!(["POS", "LOSE"].map(|word| last_update.matches(word).count()), [3, 2], "{text}");
    assert!(last_update.contains("BEST 14,3\n") && !last_update.contains("LOSE 14,3\n"));
}

#[test]
fn database_queries_get_no_reply() {
    let position = format!("YXSHOWINFO;START 15;YXBOARD;{FOUR};0,4,2;DONE");
    for query in ["yxquerydatabaseall", "yxquerydatabaseallt", "yxquerydatabaseone"] {
        assert_replies(
            format!("{position};{query};7,7;8,8;done;{query};done;YXNBEST 1"),
            "OK;14,3",
        );
    }
    for edit in ["yxeditlabeldatabase 7,7 a;7,7;done", "yxsetdatabase;games.db"] {
        assert_replies(format!("{position};{edit};YXNBEST 1"), "OK;UNKNOWN;14,3");
    }
}

#[test]
fn forbidden_cells_are_listed_when_black_is_to_move() {
    for (black, white) in [(1, 2), (2, 1)] {
        let stones = format!(
            "YXBOARD;5,9,{black};0,0,{white};6,9,{black};0,2,{white};7,7,{black};0,4,{white};7,8,{black}"
        );
        let script = format!(
            "YXSHOWINFO;START 15;INFO rule 2;{stones};DONE;YXSHOWFORBID;{stones};0,6,{white};DONE;\
             YXSHOWFORBID;YXBOARD;99,0,1;DONE;YXSHOWFORBID;INFO rule 0;YXSHOWFORBID"
        );
        assert_replies(script, "OK;FORBID .;FORBID 0709.;ERROR;FORBID 0709.;FORBID .");
    }
}

#[test]
fn in_swap2_it_takes_the_better_side_and_can_play_on() {
    for black_leads in ["7,7;0,0;8,7", "7,7,1;8,7,1;0,0,2", "7,7,2;0,0,1;8,7,2;0,14,1;7,8,2"] {
        let script = format!("START 15;SWAP2BOARD;{black_leads};DONE;TURN 7,7;TURN 14,0");
        let found = replies(script);
        assert_eq!(found[1..3], ["SWAP", "ERROR 7,7 already has a stone"]);
        assert_eq!(cells(&found[3]).len(), 1);
    }
    // After the swap the three in a row is its own, so it goes on to win.
    let text = output("START 15;SWAP2BOARD;6,7;0,0;7,7;0,14;8,7;DONE;TURN 14,0");
    assert!(text.contains("SWAP\n") && text.lines().rev().nth(1).unwrap().contains("+M3"));
    for white_leads in ["0,0;7,7;14,14", "0,0;7,7;14,14;8,7;0,14"] {
        assert_eq!(cells(&replies(format!("START 15;SWAP2BOARD;{white_leads};DONE"))[1]).len(), 1);
    }
    for bad in ["7,7", "1,1;2,2;3,3;4,4", "1,1;2,2;1,1", "1,1,1;2,2,1;3,3,1", "1;2,2;3,3"] {
        assert_replies(format!("START 15;SWAP2BOARD;{bad};DONE;TAKEBACK 2,2"), "OK;ERROR;ERROR");
    }
}

#[test]
fn its_swap2_openings_are_even_and_vary() {
    let script = "INFO max_node 50000;INFO timeout_turn 999999;START 15;SWAP2BOARD;DONE";
    let openings: HashSet<_> = (0..9).map(|_| cells(&replies(script)[1])).collect();
    let mut leads = Vec::new();
    for opening in &openings {
        let mut game = Game::with_rules(Rules::FREESTYLE);
        game.mark_all(opening.iter().map(|&(row, col)| (row, col, None))).unwrap();
        assert_eq!(opening.len(), 3);
        let report = Engine::new(16, 1).unwrap().think(&game, 0, |nodes| nodes > 20_000, |_| ());
        leads.push(report.unwrap().score.abs());
    }
    // Three random stones leave a lead of about 0.7.
    leads.sort_by(f64::total_cmp);
    assert!(openings.len() > 5 && leads[leads.len() / 2] < 0.3, "{leads:?}");
    assert_eq!(cells(&replies("INFO max_node 0;RECTSTART 5,1;SWAP2BOARD;DONE")[1]).len(), 3);
}

#[test]
fn bench_counts_the_same_nodes_each_time() {
    let [first, second] = [start(&["bench"]), start(&["bench"])].map(|bench| {
        let text = String::from_utf8(bench.wait_with_output().unwrap().stdout).unwrap();
        assert!(text.ends_with(" nps\n"), "{text}");
        let counts = text.lines().map(|line| line.split_whitespace().next().unwrap().parse());
        counts.collect::<Result<Vec<u64>, _>>().unwrap()
    });
    let (total, each) = first.split_last().unwrap();
    assert!(first == second && *total == each.iter().sum::<u64>() && *total > 100_000);
    assert!(!start(&["bnech"]).wait().unwrap().success());
}
