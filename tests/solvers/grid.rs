use gridproof::grid::{Board, Size, SizeError};
use pretty_assertions::assert_eq;
use rstest::rstest;

use crate::{random_board, size};

#[rstest]
#[case("19", Ok((19, 19)))]
#[case("3x4", Ok((3, 4)))]
#[case("3X4", Ok((3, 4)))]
#[case(" 3 × 4 ", Ok((3, 4)))]
#[case("20,000x1", Ok((20_000, 1)))]
#[case("7 by 9", Ok((7, 9)))]
#[case("0", Err(SizeError::Empty))]
#[case("20001", Err(SizeError::TooLarge))]
#[case("99999999999999999999999", Err(SizeError::TooLarge))]
#[case("3,4", Err(SizeError::Unreadable))]
#[case("-3", Err(SizeError::Unreadable))]
#[case("3x", Err(SizeError::Unreadable))]
fn sizes(#[case] text: &str, #[case] expected: Result<(usize, usize), SizeError>) {
    assert_eq!(text.parse::<Size>().map(|size| (size.rows(), size.columns())), expected);
}

#[rstest]
#[case::plain("011\n111\n110\n")]
#[case::one_line("011/111/110")]
#[case::marks(".##\n###\n##.")]
#[case::picture("· ● ●\n■ ■ ■\n* X □")]
#[case::notepad("\u{feff}011\r\n111\r\n110\r\n")]
#[case::old_mac("011\r111\r110")]
#[case::indented("\n\n   011  \n\n\t111\n\u{a0}110\n\n")]
#[case::indented_with_tabs("\t0\t1\t1\n\t1\t1\t1\t\n\t1\t1\t0")]
#[case::title("Level 2/3: the top\n\n0 1 1\n1 1 1\n1 1 0")]
#[case::crosses(",x,x\nX,x,x\nx,x,\n")]
#[case::tabbed_crosses("\tx\tx\nx\tx\tx\nx\tx\t\n")]
#[case::from_a_report("  ! ● ◆\n  ♛ ‼ ■\n  ● ● ◇")]
#[case::a_size_drops_stray_separators("3x3\n,x,x,\nx,x,x,\nx,x,,\n,,,")]
#[case::empty_rows_round_it(";;\r\n0;1;1\r\n1;1;1\r\n1;1;0\r\n;;\r\n")]
#[case::quoted("\"0\",\"1\",\"1\"\n\"1\",\"1\",\"1\"\n\"1\",\"1\",\"0\"")]
#[case::table("| 0 | 1 | 1 |\n| 1 | 1 | 1 |\n| 1 | 1 | 0 |")]
#[case::table_of_crosses("|   | x | x |\n| x | x | x |\n| x | x |   |")]
#[case::nested("[[0,1,1],[1,1,1],[1,1,0]]")]
#[case::nested_on_lines("[\n  [0, 1, 1],\n  [1, 1, 1],\n  [1, 1, 0],\n]")]
#[case::nested_a_cell_a_line(
    "[\n [\n  0,\n  1,\n  1\n ],\n [\n  1,\n  1,\n  1\n ],\n [\n  1,\n  1,\n  0\n ]\n]"
)]
#[case::decimals("0.0,1.0,1.0\n1.00,1.00,1.00\n1.0,1.0,0.0")]
#[case::numpy("[[0. 1. 1.]\n [1. 1. 1.]\n [1. 1. 0.]]")]
#[case::own_json("[\"011\",\"111\",\"110\"]")]
#[case::own_json_on_lines("[\n  \"011\",\n  \"111\",\n  \"110\"\n]")]
#[case::booleans("FALSE,TRUE,TRUE\nTrue,true,TRUE\nTRUE,TRUE,FALSE")]
#[case::braces("{{0,1,1},{1,1,1},{1,1,0}}")]
#[case::tuples("((0, 1, 1), (1, 1, 1), (1, 1, 0))")]
#[case::circles("○●●\n●●●\n●●○")]
#[case::latex("$\\begin{bmatrix}0 & 1 &1\\\\1 & 1 & 1 \\\\ 1&1&0\\end{bmatrix}$")]
#[case::latex_on_lines(
    "B = \\left(\\begin{array}{c|cc}\n0&1&1\\\\\n\\hline\n1&1&1\\\\\n1&1&0\n\\end{array}\\right)"
)]
#[case::matlab("b = [0 1 1; 1 1 1; 1 1 0];")]
#[case::numpy_call("x = np.array([[0, 1, 1],\n  [1, 1, 1],\n  [1, 1, 0]], dtype=int)")]
#[case::numpy_saved(
    "0.000e+00 1.000e+00 1.000e+00\n1.000e+00 1.000e+00 1.000e+00\n1.000e+00 1.000e+00 0.000e+00"
)]
#[case::one_bracket("[0,1,1,\n 1,1,1,\n 1,1,0]")]
#[case::one_float_column("0.0,1,1\n1.0,1,1\n1.0,1,0")]
#[case::size_line("3 3\n011\n111\n110")]
#[case::title_and_side("Mine\n3\n.##\n###\n##.")]
#[case::markdown("| A | B | C |\n| - | :-: | - |\n| 0 | 1 | 1 |\n| 1 | 1 | 1 |\n| 1 | 1 | 0 |")]
#[case::markdown_without_a_header("| 0 | 1 | 1 |\n|---|---|---|\n| 1 | 1 | 1 |\n| 1 | 1 | 0 |")]
#[case::numbered_header("V1,V2,V3\n0,1,1\n1,1,1\n1,1,0")]
#[case::quoted("\"011/111/110\"")]
#[case::trailing_commas("0,1,1,\n1,1,1,\n1,1,0,")]
#[case::double_spaced("011\n\n111\n\n110")]
#[case::fenced("```text\n011\n111\n110\n```")]
fn every_form_is_one_board(#[case] text: &str) {
    let utf16 = |order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        marked.encode_utf16().flat_map(order).collect()
    };
    for bytes in [text.as_bytes(), &utf16(u16::to_le_bytes), &utf16(u16::to_be_bytes)] {
        assert_eq!(Board::read(bytes).unwrap().to_string(), "011\n111\n110");
    }
}

#[test]
fn an_empty_spreadsheet_row_is_clear_when_nothing_else_says_clear() {
    assert_eq!("x,x\n,\nx,".parse::<Board>().unwrap().to_string(), "11\n00\n10");
    assert_eq!("3x3\nx,x,\nx,,\n,,".parse::<Board>().unwrap().to_string(), "110\n100\n000");
    assert_eq!("| x |   |\n|   |   |".parse::<Board>().unwrap().to_string(), "10\n00");
}

#[rstest]
#[case(b"", "there is no board here")]
#[case(b"Only a title\n", "there is no board here")]
#[case(b"11\r\n12", "line 2, column 2: '2' is not a cell")]
#[case(b"11/1\x1b", "line 1, column 5: '\\u{1b}' is not a cell")]
#[case(b"xoxo\nxxxx", "line 1, column 2: 'o' is not a cell")]
#[case(b"1a0\n011", "line 1, column 2: 'a' is not a cell")]
#[case(b"- 10\n- 01", "line 1, column 3: this sign could be a cell, or a bullet")]
#[case(b"- 1 0\n- 0 1", "line 1, column 1: '-' could be a cell or punctuation")]
#[case(b"..1..0\n..0..1", "line 1, column 1: '.' could be a cell or punctuation")]
#[case(b"1,0\t0,0\n0,0\t1,0", "line 1, column 5: this field could be several cells, or one number")]
#[case(b"board:10\n01", "line 1, column 1: this line could be a title or a row")]
#[case(b"1 0 <- the top\n0 1", "line 1, column 1: this line could be a title or a row")]
#[case(b"[\"# \",\" #\"]", "line 1, column 1: these spaces could be indentation or clear cells")]
#[case(b"# ##\n## #", "line 2, column 1: these spaces could be indentation or clear cells")]
#[case(b"10\n01\n\n10\n01", "line 4, column 1: this could be more of the board or a second")]
#[case(b"[[[1],[0]],[[1],[0]]]", "line 1, column 14: this could be more of the board or a second")]
#[case(b"1,0,\n,1,0", "line 2, column 2: this field is empty")]
#[case(b"1,1,\n1,1,", "line 1, column 1: the last row or column is blank")]
#[case(b"x,,x,\n,x,,\nx,,x,", "line 1, column 1: the last row or column is blank")]
#[case(b"x,,x\n,x,\nx,x,\n,,", "line 1, column 1: the last row or column is blank")]
#[case(b"1,0,1\n,,\n0,1,0", "line 2, column 1: this row is empty")]
#[case(b"|1|0|\n| | |", "line 2, column 1: this row is empty")]
#[case(b"[[1,0],[],[0,1]]", "line 1, column 9: this row is empty")]
#[case(b"['10','','01']", "line 1, column 8: this row is empty")]
#[case(b"10//01", "line 1, column 4: this row is empty")]
#[case(b"lamps = [[2, 1],\n [0, 1]]", "line 1, column 11: '2' is not a cell")]
#[case(b"lamps: [[O, I],\n [0, 1]]", "line 1, column 10: 'O' is not a cell")]
#[case(b"   \n # \n   \n", "line 2, column 2: these spaces could be indentation or clear cells")]
#[case(b"###\n\n###", "line 1, column 1: these spaces could be indentation or clear cells")]
#[case(b"3 3\n10\n01", "line 1, column 1: this line could be a size or a row")]
#[case(b"\xef\xbb\xbfA t\xeftle\n10", "line 1, column 1: 'A' is not a cell")]
#[case(b"\xef\xbb\xbf11\n\xff\xfd", "line 2, column 1: this is not text")]
#[case(b"Title\nAnother\n11", "line 2, column 1: 'A' is not a cell")]
#[case(b"111\n11\n", "line 2, column 1: this row has 2 cells, but the first row has 3")]
#[case(b"1,0\n1,", "line 2, column 1: this field is empty")]
#[case(b"1\t\t1\n0\t1\t1", "line 1, column 3: this field is empty")]
#[case(b"NaN,1\n1,1", "line 1, column 1: this line could be a title or a row")]
#[case(b"1 NaN 1\n1 1 1", "line 1, column 1: this line could be a title or a row")]
#[case(b"| | |\n|---|---|\n|x| |", "line 1, column 1: this empty row could be part of the board")]
#[case(b",a,b\n0,1,0\n1,0,1", "line 1, column 1: the first column has no name")]
#[case(b"Board\n-----\nx-x-x", "line 1, column 1: the dashes beneath this title could be a row")]
#[case(b"Title,\n,\nx,x", "line 2, column 1: this empty row could be part of the board")]
#[case(b"1,0;0,0\n1,0;1,0", "line 1, column 5: this field could be several cells")]
#[case(b"110 <- top\n011", "line 1, column 1: this line could be a title or a row")]
#[case(b"1 -1\n-1 1", "line 1, column 3: this sign could be a cell, or a bullet or a minus")]
#[case(b"#\n #\n  #", "line 2, column 1: these spaces could be indentation or clear cells")]
#[case(b"1 0; 0 1", "line 1, column 6: this field could be several cells")]
#[case(b"111 111 110", "line 1, column 1: these groups could be one row or several")]
#[case(b"\x7fELF\x02\x01\0\0\n11", "line 1, column 1: this is not text")]
#[case(b"11\n\xff\xfd", "line 2, column 1: this is not text")]
fn refusals_name_the_cause(#[case] bytes: &[u8], #[case] start: &str) {
    let message = Board::read(bytes).unwrap_err().to_string();
    assert!(message.starts_with(start), "{message}");
}

#[rstest]
#[case::row(b'1')]
#[case::blanks(b' ')]
fn endless_input_is_refused(#[case] byte: u8) {
    let message = Board::read(std::io::repeat(byte)).unwrap_err().to_string();
    assert_eq!(message, "line 1, column 1: a board may be at most 20,000 a side");
}

#[test]
fn the_limit_holds_both_ways_round() {
    for (row, separator) in [("1", ""), ("1", "\n"), ("x", " ")] {
        assert!(vec![row; 20_000].join(separator).parse::<Board>().is_ok());
        let error = vec![row; 20_001].join(separator).parse::<Board>().unwrap_err();
        assert!(error.to_string().ends_with("at most 20,000 a side"), "{error}");
    }
}

#[test]
fn text_round_trips_through_both_row_readers() {
    let mut rng = fastrand::Rng::with_seed(1);
    for columns in [1, 7, 63, 64, 65, 128, 200] {
        let board = random_board(&mut rng, size(3, columns), 0.5);
        assert_eq!(board.to_string().parse::<Board>().unwrap(), board);
        assert_eq!(board.to_string().replace('0', ".").parse::<Board>().unwrap(), board);
        assert_eq!(board.transposed().transposed(), board);
    }
}

#[test]
fn no_text_makes_the_reader_panic() {
    let mut rng = fastrand::Rng::with_seed(2);
    let alphabet: Vec<char> = "10x.●,;|\t \n\r/[]\"ab".chars().collect();
    let texts = (0..50_000)
        .map(|_| (0..rng.usize(..12)).map(|_| *rng.choice(&alphabet).unwrap()).collect::<String>());
    let boards: Vec<Board> = texts.filter_map(|text| text.parse().ok()).collect();
    assert!(boards.len() > 1000);
    assert!(boards.iter().all(|board| board.to_string().parse::<Board>().unwrap() == *board));
}

/// How to write a board: what goes round it, round each row, and between cells and rows.
struct Form {
    around: [&'static str; 2],
    around_row: [&'static str; 2],
    between: [&'static str; 2],
}

#[test]
fn random_boards_read_back_from_every_form() {
    let form = |around, around_row, between| Form { around, around_row, between };
    let (bare, lines) = (["", ""], |cells| [cells, "\n"]);
    let forms = [
        form(bare, bare, lines("")),
        form(bare, bare, ["", "/"]),
        form(["A title\r\n\r\n", "\r\n"], ["  ", ""], [" ", "\r\n"]),
        form(bare, bare, lines(",")),
        form(bare, ["", ";"], lines(";")),
        form(bare, bare, lines("\t")),
        form(bare, ["\"", "\""], lines("\",\"")),
        form(bare, ["| ", " |"], lines(" | ")),
        form(["[", "]"], ["[", "]"], [", ", ",\n "]),
        form(["[", "]"], ["\"", "\""], ["", ","]),
        form(["{", "}"], ["{", "}"], [",", ","]),
        form(["lit = [", "];"], bare, [" ", "; "]),
        form(["np.array([", "])"], ["[", "]"], [", ", ",\n"]),
        form(["\\begin{pmatrix}", "\\end{pmatrix}"], bare, [" & ", "\\\\"]),
    ];
    let symbols = [
        ["0", "1"],
        [".", "#"],
        ["-", "x"],
        ["_", "*"],
        ["○", "●"],
        ["□", "■"],
        ["FALSE", "TRUE"],
        ["0.0", "1.0"],
    ];
    let mut rng = fastrand::Rng::with_seed(13);
    for (form, symbols, _) in itertools::iproduct!(&forms, symbols, 0..12) {
        let size = size(rng.usize(1..7), *rng.choice(&[1, 2, 3, 5, 64, 70]).unwrap());
        let board = random_board(&mut rng, size, 0.5);
        let is_spelled = symbols[0].chars().count() > 1;
        if is_spelled && form.between[0].is_empty() || board == Board::full(size) {
            continue;
        }
        let row = |row| {
            let cells =
                (0..size.columns()).map(|column| symbols[usize::from(board.get(row, column))]);
            [form.around_row[0], &itertools::join(cells, form.between[0]), form.around_row[1]]
                .concat()
        };
        let rows = itertools::join((0..size.rows()).map(row), form.between[1]);
        let text = [form.around[0], &rows, form.around[1]].concat();
        assert_eq!(text.parse::<Board>().map_err(|error| error.to_string()), Ok(board), "{text}");
    }
}

#[rstest]
#[case("10 10")]
#[case("10x10")]
#[case("10")]
fn a_size_line_may_look_like_cells(#[case] line: &str) {
    let board = random_board(&mut fastrand::Rng::with_seed(14), size(10, 10), 0.5);
    assert_eq!(format!("{line}\n{board}").parse::<Board>().unwrap(), board);
}

#[test]
fn a_board_and_its_number_give_each_other() {
    for (rows, columns) in [(1, 1), (2, 3), (8, 8), (1, 64), (64, 1)] {
        let number = 0x9e37_79b9_7f4a_7c15 >> (64 - rows * columns);
        assert_eq!(Board::numbered(size(rows, columns), number).number(), Some(number));
    }
    assert_eq!(Board::numbered(size(2, 3), 0b110_001).to_string(), "100\n011");
    assert_eq!(Board::numbered(size(3, 70), u64::MAX).count(), 64);
    assert_eq!(Board::full(size(5, 13)).number(), None);
}

#[test]
fn each_symmetry_moves_a_corner_its_own_way() {
    let corner: Board = "110/000/000".parse().unwrap();
    let images =
        gridproof::grid::Symmetry::keeping(corner.size()).iter().map(|turn| turn.of(&corner));
    let expected = "110/000/000 011/000/000 000/000/110 000/000/011 100/100/000 000/001/001 001/001/000 000/100/100";
    assert_eq!(
        images.collect::<Vec<_>>(),
        expected.split(' ').flat_map(str::parse).collect::<Vec<Board>>()
    );
}
