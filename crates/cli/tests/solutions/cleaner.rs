fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let (m, mut room) = (numbers[1], numbers[5..].to_vec());
    let (mut at, mut d, mut count) = (numbers[2] * m + numbers[3], numbers[4] as usize, 0);
    let steps = [-m, 1, m, -1];
    'run: while room[at as usize] != 1 {
        count += (room[at as usize] == 0) as i32;
        room[at as usize] = 2;
        for _ in 0..4 {
            d = (d + 3) % 4;
            if room[(at + steps[d]) as usize] == 0 {
                at += steps[d];
                continue 'run;
            }
        }
        at -= steps[d];
    }
    println!("{count}");
}
