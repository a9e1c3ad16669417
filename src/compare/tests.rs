use super::original::in_order;

#[test]
fn only_the_puzzles_that_left_their_place_have_moved() {
    let moved = |order: &[i32]| -> Vec<i32> {
        let partners: Vec<_> = order.iter().map(|&index| usize::try_from(index).ok()).collect();
        let kept = in_order(&partners);
        order
            .iter()
            .zip(kept)
            .filter(|&(&index, kept)| index >= 0 && !kept)
            .map(|(&index, _)| index)
            .collect()
    };
    assert_eq!(moved(&[0, 2, -1, 3, 7]), [0; 0]);
    assert_eq!(moved(&[4, 0, 1, 2, 3, 5]), [4]);
    assert_eq!(moved(&[0, 2, 1, 3]), [2, 1]);
    assert_eq!(moved(&[0, 5, 2, 3, 4, 1, 6]), [5, 1]);
    assert_eq!(moved(&[-1, -1]), [0; 0]);
}
